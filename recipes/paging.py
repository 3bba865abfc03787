"""The shape that every list in the API has."""

from copy import copy
from functools import cache
from typing import Any

from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

PAGE_SIZE, MAX_PAGE_SIZE = 24, 100


class Query(serializers.Serializer):
    """A request's parameters."""

    def get_fields(self) -> dict[str, serializers.Field]:
        # DRF would construct every field anew, which takes longer than a search.
        return {name: copy(field) for name, field in self._declared_fields.items()}


class PageQuery(Query):
    page_size = serializers.IntegerField(min_value=1, max_value=MAX_PAGE_SIZE, default=PAGE_SIZE)
    cursor = serializers.CharField(max_length=200, default="", help_text="From the `next` address.")


class NumberedQuery(PageQuery):
    """For lists whose cursor is an id."""

    cursor = serializers.IntegerField(  # type: ignore[assignment]
        min_value=0, max_value=2**62, default=None, help_text="From the `next` address."
    )


def parsed(query: type[serializers.Serializer], request: Request) -> dict[str, Any]:
    serializer = query(data=request.query_params)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


@cache
def page_of(item: type[serializers.Serializer]) -> serializers.Serializer:
    """Describes `respond` for the schema."""
    name = item.__name__.removesuffix("Serializer") + "Page"
    return inline_serializer(
        name, {"results": item(many=True), "next": serializers.URLField(allow_null=True)}
    )


def respond(
    request: Request,
    item: type[serializers.Serializer],
    results: Any,
    cursor: str | int | None = None,
) -> Response:
    following = cursor and replace_query_param(request.build_absolute_uri(), "cursor", str(cursor))
    data = item(results, many=True, context={"request": request}).data
    return Response({"results": data, "next": following})
