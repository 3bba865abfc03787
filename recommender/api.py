from dataclasses import asdict

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import member_or_none
from recipes import paging, restrictions
from recipes.access import visible_recipe
from recipes.api.base import MemberView
from recipes.serializers import CardSerializer
from recommender import advice, cuisines, cursors, feeds, serializers


class FeedView(APIView):
    @extend_schema(
        parameters=[serializers.FeedQuery], responses=paging.page_of(serializers.PickSerializer)
    )
    def get(self, request: Request) -> Response:
        """One row of the caller's feed. Anonymous callers and new members get popular recipes."""
        query = paging.parsed(serializers.FeedQuery, request)
        feed = feeds.for_member(member_or_none(request))
        cards, cursor = cursors.page(feed, query["row"], query["cursor"], query["page_size"])
        feed.note_shown(request, {query["row"]: cards})
        return paging.respond(request, serializers.PickSerializer, cards, cursor)


class RowsView(APIView):
    @extend_schema(responses=paging.page_of(serializers.RowSerializer))
    def get(self, request: Request) -> Response:
        """The rows of the home page. No recipe is in two."""
        feed = feeds.for_member(member_or_none(request))
        rows = feed.home()
        feed.note_shown(request, {row.key: row.cards for row in rows})
        return paging.respond(request, serializers.RowSerializer, rows)


class SimilarView(APIView):
    @extend_schema(parameters=[serializers.SimilarQuery], responses=paging.page_of(CardSerializer))
    def get(self, request: Request, id: int) -> Response:
        """Recipes like this one, within the caller's restrictions."""
        query, member = paging.parsed(serializers.SimilarQuery, request), member_or_none(request)
        about = advice.Advice(visible_recipe(id, member))
        similar = about.similar(restrictions.of(member), query["by"], query["page_size"])
        return paging.respond(request, CardSerializer, similar)


class PredictionsView(APIView):
    @extend_schema(responses=serializers.PredictionsSerializer)
    def get(self, request: Request, id: int) -> Response:
        """What the models say about this recipe."""
        member = member_or_none(request)
        predictions = advice.Advice(visible_recipe(id, member)).predictions(member)
        return Response(serializers.PredictionsSerializer(predictions).data)


class TasteView(MemberView):
    @extend_schema(responses=serializers.TasteSerializer)
    def get(self, request: Request) -> Response:
        """What the site has learned about the caller, strongest first."""
        return Response(serializers.TasteSerializer(advice.taste(self.member)).data)


class CuisinesView(APIView):
    @extend_schema(
        operation_id="cuisines_list", responses=paging.page_of(serializers.CuisineSerializer)
    )
    def get(self, request: Request) -> Response:
        """Every cuisine that has recipes, the largest first."""
        return paging.respond(request, serializers.CuisineSerializer, cuisines.present())


class CuisineView(APIView):
    @extend_schema(responses=serializers.CuisineDetailSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """One cuisine, with its signature ingredients."""
        for each in cuisines.present():
            if each.slug == slug:
                detail = asdict(each) | {"signature": cuisines.signature(slug)}
                return Response(serializers.CuisineDetailSerializer(detail).data)
        raise Http404


class GuessView(MemberView):
    permission_classes = [AllowAny]

    @extend_schema(request=serializers.DishSerializer, responses=serializers.VerdictSerializer)
    def post(self, request: Request) -> Response:
        """Guess the cuisine of some ingredients. Nothing is stored."""
        verdict = cuisines.guess(**self.given(serializers.DishSerializer))
        return Response(serializers.VerdictSerializer(verdict).data)
