from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import filesizeformat
from django.urls import Resolver404, resolve
from django.views.decorators.vary import vary_on_headers

from accounts.access import Handler
from accounts.authentication import member_of
from recipes.importers.readers import limits

PHOTO_UPLOAD = 20 * 2**20

# Or the Back button could show a cached fragment in place of the page with the same address.
fragments_apart = vary_on_headers("HX-Request")


def size_limit(respond: Handler) -> Handler:
    """Django limits a request's fields but not its files, with which anyone could fill the disk."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        size = int(length) if length.isdecimal() else 0
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and size > (limit := _allowance(request)):
            text = f"The request is larger than the limit of {filesizeformat(limit)}.\n"
            return HttpResponse(text, "text/plain; charset=utf-8", status=413)
        return respond(request)

    return middleware


def _allowance(request: HttpRequest) -> int:
    with suppress(Resolver404):
        match = resolve(request.path_info)
        whole = "palate.unstated_length" not in request.META  # see wsgi.py
        if (
            whole
            and request.content_type == "multipart/form-data"
            and (member := member_of(request))
        ):
            if member.is_staff and match.url_name in ("imports", "api-imports"):
                return limits.FILE_BYTES
            if getattr(getattr(match.func, "cls", match.func), "accepts_uploads", False):
                return PHOTO_UPLOAD
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE


def content_security_policy(respond: Handler) -> Handler:
    remote = " https: http:" if settings.REMOTE_PHOTOS else ""
    policy = (
        f"default-src 'self'; img-src 'self' data:{remote}; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response.headers.setdefault("Content-Security-Policy", policy)
        return response

    return middleware
