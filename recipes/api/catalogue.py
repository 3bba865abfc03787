"""Recipes, reviews, feedback and the caller's profile."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.generics import RetrieveUpdateAPIView
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import member_or_none, signed_in
from accounts.models import Member
from recipes import activity, cooking, feedback, paging, restrictions, reviews
from recipes.access import visible_recipe
from recipes.api.base import MemberView, checking_the_cursor, done, no_content
from recipes.models import Recipe
from recipes.serializers import (
    AdjustedSerializer,
    CardSerializer,
    MeSerializer,
    MyReviewSerializer,
    RecipeSerializer,
    ReviewSerializer,
)


def in_full(request: Request, recipe: Recipe, status: int = 200) -> Response:
    member = member_or_none(request)
    context = {"request": request, "member": member, "restrictions": restrictions.of(member)}
    context["acquainted"] = activity.if_acquainted(member, recipe.pk)
    return Response(RecipeSerializer(recipe, context=context).data, status)


class RecipeView(APIView):
    @extend_schema(responses=RecipeSerializer)
    def get(self, request: Request, id: int) -> Response:
        """One recipe. It opens whatever the caller's restrictions, with a `warning` if need be."""
        return in_full(request, visible_recipe(id, member_or_none(request)))


class CookView(APIView):
    @extend_schema(parameters=[cooking.Wishes], responses=AdjustedSerializer)
    def get(self, request: Request, id: int) -> Response:
        """The ingredients scaled and in the units asked for, and the steps with their timers."""
        wishes = paging.parsed(cooking.Wishes, request)
        adjusted = cooking.adjust(visible_recipe(id, member_or_none(request)), wishes)
        return Response(AdjustedSerializer(adjusted).data)


class ReviewsView(APIView):
    @extend_schema(parameters=[paging.PageQuery], responses=paging.page_of(ReviewSerializer))
    def get(self, request: Request, id: int) -> Response:
        """A recipe's reviews, newest first."""
        query = paging.parsed(paging.PageQuery, request)
        recipe = visible_recipe(id, member_or_none(request))
        with checking_the_cursor():
            found = reviews.about(recipe, query["cursor"], query["page_size"])
        return paging.respond(request, ReviewSerializer, *found)


class MyReviewsView(MemberView):
    @extend_schema(parameters=[paging.PageQuery], responses=paging.page_of(MyReviewSerializer))
    def get(self, request: Request) -> Response:
        """The caller's reviews, newest first."""
        query = paging.parsed(paging.PageQuery, request)
        with checking_the_cursor():
            found = reviews.by(self.member, query["cursor"], query["page_size"])
        return paging.respond(request, MyReviewSerializer, *found)


class MyReviewView(MemberView):
    @extend_schema(request=ReviewSerializer, responses=ReviewSerializer)
    def put(self, request: Request, id: int) -> Response:
        """Set the caller's review. The very next feed reflects it."""
        review = reviews.write(self.member, self.recipe(id), **self.given(ReviewSerializer))
        return Response(ReviewSerializer(review).data)

    @no_content
    def delete(self, request: Request, id: int) -> Response:
        """Remove the caller's review, if there is one."""
        reviews.write(self.member, self.recipe(id), rating=None)
        return done()


_KIND = OpenApiParameter("kind", str, "path", enum=feedback.Kind.values)


@extend_schema(parameters=[_KIND], request=None, responses={204: None})
class FeedbackView(MemberView):
    def put(self, request: Request, id: int, kind: str) -> Response:
        """Save the recipe, record cooking it today, like it in the welcome, or dismiss it."""
        feedback.give(self.member, self.recipe(id), kind)
        return done()

    def delete(self, request: Request, id: int, kind: str) -> Response:
        """Take that back. A recipe that is no longer saved leaves its collections."""
        feedback.withdraw(self.member, self.recipe(id), kind)
        return done()


class FeedbackListView(MemberView):
    @extend_schema(
        parameters=[_KIND, paging.NumberedQuery], responses=paging.page_of(CardSerializer)
    )
    def get(self, request: Request, kind: str) -> Response:
        """The recipes that the caller has marked in this way, latest first."""
        query = paging.parsed(paging.NumberedQuery, request)
        found = feedback.page(self.member, kind, query["cursor"], query["page_size"])
        return paging.respond(request, CardSerializer, *found)


class MeView(RetrieveUpdateAPIView):
    """The caller's profile and restrictions, which apply to every list at once."""

    permission_classes = [IsAuthenticated]
    serializer_class = MeSerializer
    http_method_names = ["get", "patch", "head", "options"]

    def get_object(self) -> Member:
        return signed_in(self.request)
