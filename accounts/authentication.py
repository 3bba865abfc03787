import time
from typing import Any

from allauth.headless.contrib.rest_framework.authentication import XSessionTokenAuthentication
from allauth.headless.tokens.strategies.sessions import SessionTokenStrategy
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.exceptions import AuthenticationFailed

from accounts.access import Handler, member_or_none
from accounts.models import Member

RENEW_SECONDS = 24 * 3600


class AppTokenAuthentication(XSessionTokenAuthentication):
    """A dead token gets 401. As anonymous, an app would silently lose its member's allergies."""

    allow_anonymous_users = False
    allow_invalid_session_tokens = False

    def authenticate(self, request: Any) -> tuple[Member, SessionBase] | None:
        found = super().authenticate(request)
        if found and _renewed(session := found[1]):
            session.save()
        return found


class Tokens(SessionTokenStrategy):
    def lookup_session(self, session_token: str) -> SessionBase | None:
        """In one query, where allauth first asks whether it exists."""
        session = SessionStore(session_token)
        session.keys()  # loading a session that is missing or has expired clears its key
        return session if session.session_key else None


class AppTokenScheme(OpenApiAuthenticationExtension):
    target_class = AppTokenAuthentication
    name = "appToken"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "apiKey", "in": "header", "name": "X-Session-Token"}


def member_of(request: HttpRequest) -> Member | None:
    """By token or cookie, for middleware, which runs before a view has authenticated anyone."""
    try:
        found = AppTokenAuthentication().authenticate(request)
    except AuthenticationFailed:
        return None
    return found[0] if found else member_or_none(request)


def stay_signed_in(respond: Handler) -> Handler:
    """Middleware that does for a browser what `authenticate` does for an app."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if request.session.accessed and request.user.is_authenticated:
            _renewed(request.session)
        return response

    return middleware


def _renewed(session: SessionBase) -> bool:
    """Saving a session restarts its lifetime. Once a day is enough, and keeps reads read-only."""
    if due := time.time() - session.get("renewed", 0) > RENEW_SECONDS:
        session["renewed"] = int(time.time())
    return due
