"""What drf-spectacular cannot see: the sign-in routes, and the errors that any route may give."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2, OpenApiYamlRenderer
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.request import Request
from rest_framework.response import Response

_ANYWHERE = {
    "400": "A parameter or the body is wrong.",
    "401": "The token is dead, or the route needs one.",
    "403": "The caller may not do this.",
    "404": "There is no such thing, or the caller may not see it.",
    "429": "Too many requests. `Retry-After` gives the seconds to wait.",
}
_WITH_A_BODY = {"413": "The body is too large.", "415": "The body is of another media type."}
_ERROR = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}


def completed(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    extra = yaml.safe_load(Path(__file__).with_name("schema.yaml").read_text())
    result["paths"] |= extra["paths"]
    result["tags"] = [{"name": name, "description": text} for name, text in extra["tags"].items()]
    schemas = result["components"]["schemas"]
    schemas |= extra["schemas"]
    for name, example in extra["examples"].items():
        schemas[name]["example"] = example
    for operations in result["paths"].values():
        for method, operation in operations.items():
            operation["summary"] = operation.get("description", "").split(". ")[0].rstrip(".")
            errors = _ANYWHERE | (_WITH_A_BODY if "requestBody" in operation else {})
            usual = {key: {"description": text, "content": _ERROR} for key, text in errors.items()}
            if method == "get":
                usual["304"] = {"description": "Unchanged since the ETag in `If-None-Match`."}
            operation["responses"] = dict(sorted((usual | operation["responses"]).items()))
    return result


@cache
def _document() -> dict[str, Any]:
    return SchemaGenerator().get_schema(public=True)


@extend_schema(exclude=True)
class SchemaView(SpectacularAPIView):
    """JSON unless YAML is asked for, and built once: it takes a good part of a second."""

    renderer_classes = [OpenApiJsonRenderer2, OpenApiJsonRenderer, OpenApiYamlRenderer]

    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return Response(_document())


class DocsView(SpectacularSwaggerSplitView):
    """Swagger UI, from files that the site serves itself. It needs inline styles."""

    http_method_names = ["get", "head"]

    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        response = super().get(request, *args, **kwargs)
        policy = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'"
        response["Content-Security-Policy"] = policy
        return response
