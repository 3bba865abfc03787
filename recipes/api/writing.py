"""The caller's own recipes."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from recipes import clipping, cooking, paging, writing
from recipes.api.base import MemberView, done, no_content
from recipes.api.catalogue import in_full
from recipes.importers.readers import limits
from recipes.models import Recipe
from recipes.parsing.cuisines import MAX_SLUG
from recipes.parsing.durations import MAX_MINUTES
from recipes.parsing.meals import MEALS
from recipes.serializers import CardSerializer, RecipeSerializer

_HEADINGS = "A short line that ends in a colon is a heading."


def _lines(longest: int, **options: Any) -> serializers.ListField:
    line = serializers.CharField(max_length=longest)
    return serializers.ListField(
        child=line, max_length=writing.MAX_LINES, help_text=_HEADINGS, **options
    )


class DraftSerializer(serializers.Serializer):
    title = serializers.CharField(max_length=limits.TITLE)
    description = serializers.CharField(max_length=writing.MAX_PROSE, allow_blank=True, default="")
    ingredients = _lines(limits.INGREDIENT, min_length=1)
    steps = _lines(writing.MAX_PROSE, default=list)
    servings = serializers.FloatField(
        min_value=0.1, max_value=cooking.MAX_SERVINGS, allow_null=True, default=None
    )
    minutes = serializers.IntegerField(
        min_value=1, max_value=MAX_MINUTES, allow_null=True, default=None
    )
    cuisine = serializers.RegexField(
        r"^[a-z0-9]+(-[a-z0-9]+)*$",
        max_length=MAX_SLUG,
        allow_null=True,
        default=None,
        help_text="A slug. Without one, it is predicted.",
    )
    meal = serializers.ChoiceField(list(MEALS), allow_null=True, default=None)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        blanks = {name: attrs[name] or "" for name in ("cuisine", "meal") if name in attrs}
        return writing.as_content(attrs | blanks)


@extend_schema_field(OpenApiTypes.BINARY)
class Upload(serializers.FileField):
    pass


class PhotoSerializer(serializers.Serializer):
    photo = Upload(help_text="JPEG, PNG, WebP or GIF. It is resized, and loses its location data.")


class AddressSerializer(serializers.Serializer):
    url = serializers.URLField(max_length=limits.URL)


class SavedPageSerializer(serializers.Serializer):
    page = Upload(help_text="The page's HTML.")
    url = serializers.URLField(max_length=limits.URL, default="", help_text="Where it came from.")


class _OwnView(MemberView):
    def recipe(self, pk: int) -> Recipe:
        return get_object_or_404(self.member.recipes, pk=pk)


class MyRecipesView(MemberView):
    @extend_schema(parameters=[paging.NumberedQuery], responses=paging.page_of(CardSerializer))
    def get(self, request: Request) -> Response:
        """The caller's own recipes, private and shared, latest first."""
        query = paging.parsed(paging.NumberedQuery, request)
        found = writing.page(self.member, query["cursor"], query["page_size"])
        return paging.respond(request, CardSerializer, *found)

    @extend_schema(request=DraftSerializer, responses={201: RecipeSerializer})
    def post(self, request: Request) -> Response:
        """Write a private recipe. The same body again gives the same recipe."""
        return in_full(request, writing.create(self.member, self.given(DraftSerializer)), 201)


class MyRecipeView(_OwnView):
    @extend_schema(request=DraftSerializer, responses=RecipeSerializer)
    def patch(self, request: Request, id: int) -> Response:
        """Change the fields that are given."""
        writing.revise(recipe := self.recipe(id), self.given(DraftSerializer, partial=True))
        return in_full(request, recipe)

    @no_content
    def delete(self, request: Request, id: int) -> Response:
        """Delete it, with its photo and reviews. Once it is gone, the answer is 404."""
        writing.delete(self.recipe(id))
        return done()


@no_content
class SharedView(_OwnView):
    def put(self, request: Request, id: int) -> Response:
        """Share it with everyone who can reach the site."""
        writing.share(self.recipe(id), True)
        return done()

    def delete(self, request: Request, id: int) -> Response:
        """Make it private again, even from those who have saved it."""
        writing.share(self.recipe(id), False)
        return done()


class PhotoView(_OwnView):
    parser_classes = [MultiPartParser]
    accepts_uploads = True

    @extend_schema(request=PhotoSerializer, responses=RecipeSerializer)
    def put(self, request: Request, id: int) -> Response:
        """Set the recipe's photo."""
        recipe = self.recipe(id)
        writing.set_photo(recipe, writing.stored(self.given(PhotoSerializer)["photo"].read()))
        return in_full(request, recipe)

    @no_content
    def delete(self, request: Request, id: int) -> Response:
        """Remove the photo, if there is one."""
        writing.set_photo(self.recipe(id), "")
        return done()


class FromAddressView(MemberView):
    @extend_schema(request=AddressSerializer, responses={201: RecipeSerializer})
    def post(self, request: Request) -> Response:
        """Fetch a public page, and keep its recipe as a private one of the caller's."""
        recipe = clipping.from_address(self.member, self.given(AddressSerializer)["url"])
        return in_full(request, recipe, 201)


class FromPageView(MemberView):
    parser_classes = [MultiPartParser]
    accepts_uploads = True

    @extend_schema(request=SavedPageSerializer, responses={201: RecipeSerializer})
    def post(self, request: Request) -> Response:
        """The same for a page that the caller has already. Only its photo is fetched."""
        given = self.given(SavedPageSerializer)
        recipe = clipping.from_page(self.member, given["page"].read(), given["url"])
        return in_full(request, recipe, 201)
