from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import member_or_none
from insights import themes
from insights.models import Theme
from recipes import paging, restrictions
from recipes.serializers import CardSerializer


class ThemeSerializer(serializers.Serializer):
    slug = serializers.SlugField(help_text="It may change when the recipes are grouped again.")
    name = serializers.CharField()
    foods = serializers.ListField(
        child=serializers.CharField(), help_text="Most distinctive first."
    )
    examples = CardSerializer(many=True)


class ThemesView(APIView):
    @extend_schema(responses=paging.page_of(ThemeSerializer))
    def get(self, request: Request) -> Response:
        """Groups of similar recipes, the largest first, within the caller's restrictions."""
        theirs = restrictions.of(member_or_none(request))
        return paging.respond(request, ThemeSerializer, themes.offered(theirs))


class ThemeRecipesView(APIView):
    @extend_schema(parameters=[paging.NumberedQuery], responses=paging.page_of(CardSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """A theme's best recipes, within the caller's restrictions."""
        query = paging.parsed(paging.NumberedQuery, request)
        theme = get_object_or_404(Theme, slug=slug)
        theirs = restrictions.of(member_or_none(request))
        page = themes.page(theme, theirs, query["cursor"] or 0, query["page_size"])
        return paging.respond(request, CardSerializer, *page)
