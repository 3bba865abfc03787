"""The routes about a member that span the apps."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from accounts import addresses
from palate import membership, syncing
from recipes import paging, restrictions
from recipes.api.base import MemberView, done
from recipes.models import Feedback
from recipes.serializers import RecipeSerializer, ReviewSerializer


class ChangesQuery(serializers.Serializer):
    page_size = paging.PageQuery().fields["page_size"]
    since = serializers.RegexField(
        r"^\w{1,20}\.[0-9]{1,18}\.[0-9]{1,18}$", required=False, help_text="From the last answer."
    )

    def validate_since(self, text: str) -> syncing.Position:
        basis, activity, revision = text.split(".")
        return syncing.Position(basis, int(activity), int(revision))


class OfflineRecipeSerializer(RecipeSerializer):
    """A recipe without the fields that its item in the changes holds."""

    def get_fields(self) -> dict[str, serializers.Field]:
        fields = super().get_fields()
        dropped = ("my_", "rating_spread", "warning_causes")
        return {name: field for name, field in fields.items() if not name.startswith(dropped)}


class ChangeSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    recipe = OfflineRecipeSerializer(allow_null=True, help_text="If null, delete your copy.")
    review = ReviewSerializer(allow_null=True)
    feedback = serializers.ListField(child=serializers.ChoiceField(Feedback.Kind.values))
    cooked = serializers.ListField(child=serializers.DateTimeField())
    note = serializers.CharField(allow_null=True)
    collections = serializers.ListField(child=serializers.IntegerField())


class ChangesSerializer(serializers.Serializer):
    results = ChangeSerializer(many=True)
    next = serializers.URLField(allow_null=True)
    since = serializers.CharField(help_text="Keep the last one for next time.")
    restarted = serializers.BooleanField(help_text="The list starts afresh: drop what you hold.")


class PasswordSerializer(serializers.Serializer):
    password = serializers.CharField(max_length=4096, trim_whitespace=False)


class NewEmailSerializer(PasswordSerializer):
    email = serializers.EmailField(max_length=254)


class EmailView(MemberView):
    @extend_schema(request=NewEmailSerializer, responses={202: None, 204: None})
    def put(self, request: Request) -> Response:
        """Change the caller's email. After a 202, it changes when the mailed link is followed."""
        now = addresses.change(request._request, self.member, **self.given(NewEmailSerializer))
        return done() if now else Response(status=status.HTTP_202_ACCEPTED)


class ChangesView(MemberView):
    @extend_schema(parameters=[ChangesQuery], responses=ChangesSerializer)
    def get(self, request: Request) -> Response:
        """The caller's own, rated, saved and annotated recipes that have changed."""
        member, query = self.member, paging.parsed(ChangesQuery, request)
        found = syncing.changes(member, query.get("since"), query["page_size"])
        following = replace_query_param(request.build_absolute_uri(), "since", str(found.since))
        answer: dict[str, Any] = vars(found) | {"next": following if found.more else None}
        context = {"request": request, "member": member, "restrictions": restrictions.of(member)}
        return Response(ChangesSerializer(answer, context=context).data)


class ExportView(MemberView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """Everything that the site holds about the caller."""
        download = {"Content-Disposition": 'attachment; filename="palate-account.json"'}
        return Response(membership.export(self.member), headers=download)


class DeletionView(MemberView):
    @extend_schema(request=PasswordSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Delete the caller's account, reviews and recipes. A retry gets 401."""
        membership.erase(request._request, self.member, **self.given(PasswordSerializer))
        return done()
