from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from rest_framework.request import Request

from accounts.models import Member

View = Callable[..., HttpResponseBase]
Handler = Callable[[HttpRequest], HttpResponse]  # what a middleware wraps, and is


def member_or_none(request: HttpRequest | Request) -> Member | None:
    return request.user if request.user.is_authenticated else None


def signed_in(request: HttpRequest | Request) -> Member:
    if member := member_or_none(request):
        return member
    raise PermissionDenied


def staff_only(view: View) -> View:
    """Sends visitors to sign in, and refuses members who are not staff."""

    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not signed_in(request).is_staff:
            raise PermissionDenied
        return view(request, *args, **kwargs)

    return guarded
