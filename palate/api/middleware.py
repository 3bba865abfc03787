import msgspec
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.utils.cache import patch_vary_headers

from accounts.access import Handler
from palate.api import errors

PREFIXES = ("/api/", "/_allauth/")


def answers(respond: Handler) -> Handler:
    """What every answer to an app has in common, whichever layer made it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if request.path.startswith(PREFIXES):
            if response.status_code >= 400:
                errors.complete(response)
            # An answer depends on the token, so no proxy may keep it. An app may, by its ETag.
            response.setdefault("Cache-Control", "private, no-cache")
            patch_vary_headers(response, ["X-Session-Token"])
        return response

    return middleware


def strict_json(respond: Handler) -> Handler:
    """Python's parser lets lone surrogates through to crash later, and deep nesting crashes it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        json = request.path.startswith(PREFIXES) and request.content_type != "multipart/form-data"
        if json and request.body:
            try:
                msgspec.json.decode(request.body)
            except (ValueError, msgspec.DecodeError, RecursionError) as error:
                return HttpResponseBadRequest(f"The body is not usable JSON: {error}", "text/plain")
        return respond(request)

    middleware.process_exception = _beyond_reason  # type: ignore[attr-defined]
    return middleware


def _beyond_reason(request: HttpRequest, error: Exception) -> HttpResponse | None:
    """allauth hands any id to the database, however large."""
    if isinstance(error, OverflowError) and request.path.startswith("/_allauth/"):
        return HttpResponseBadRequest("A number is too large.", "text/plain")
    return None
