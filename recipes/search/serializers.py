"""The API's answers."""

from typing import Any

from rest_framework import serializers
from rest_framework.utils.urls import replace_query_param

from recipes.search.finding import Found
from recipes.serializers import CardSerializer, texts

_IF_COUNTED = "For all pages together. Null unless `counts=true`."


class HiddenSerializer(serializers.Serializer):
    """Recipes left out by restrictions. Each counts once, under its first cause."""

    total = serializers.IntegerField()
    contains = serializers.IntegerField()
    may_contain = serializers.IntegerField()
    unknown = serializers.IntegerField(help_text="Not every ingredient is known.")
    avoiding = texts("What the restrictions rule out.")
    exact = serializers.BooleanField(help_text="If false, the causes are estimates; not the total.")


class ChoiceSerializer(serializers.Serializer):
    value = serializers.CharField()
    count = serializers.IntegerField()
    exact = serializers.BooleanField(help_text="If false, the count is an estimate.")

    def get_fields(self) -> dict[str, serializers.Field]:
        # As an attribute, this name would hide the serializer's own.
        return {"label": serializers.CharField(), **super().get_fields()}


class FacetsSerializer(serializers.Serializer):
    """For each parameter, values to offer and how many recipes each would give."""

    cuisine = ChoiceSerializer(many=True)
    meal = ChoiceSerializer(many=True)
    diet = ChoiceSerializer(many=True)
    include = ChoiceSerializer(many=True)
    exclude = ChoiceSerializer(many=True)
    max_minutes = ChoiceSerializer(many=True)
    min_rating = ChoiceSerializer(many=True)
    max_calories = ChoiceSerializer(many=True)


class _PageSerializer(serializers.Serializer):
    next = serializers.SerializerMethodField()
    count = serializers.IntegerField(source="totals.count", allow_null=True, help_text=_IF_COUNTED)
    hidden = HiddenSerializer(source="totals.hidden", allow_null=True, help_text=_IF_COUNTED)
    complete = serializers.BooleanField(
        help_text="False while the index is being built: some recipes are not found yet."
    )

    def get_next(self, found: Found[Any]) -> str | None:
        address = self.context["request"].build_absolute_uri()
        return found.cursor and replace_query_param(address, "cursor", found.cursor)


class SearchPageSerializer(_PageSerializer):
    results = CardSerializer(many=True)
    respelt = serializers.CharField(allow_null=True, help_text="What was searched for as well.")
    loose = serializers.BooleanField(help_text="No recipe has every word, so these lack one.")
    facets = FacetsSerializer(allow_null=True, help_text="Null unless `facets=true`.")


class SuggestionsSerializer(serializers.Serializer):
    results = CardSerializer(source="*", many=True)
    next = serializers.URLField(allow_null=True, help_text="Always null.")


class MakeableSerializer(CardSerializer):
    uses = texts("The foods at hand that it uses.")
    missing = texts("What else it needs, other than staples.")


class PantryPageSerializer(_PageSerializer):
    results = MakeableSerializer(many=True)
    staples = texts("What every kitchen is assumed to have.")
    unrecognised = texts("Those of `have` that are not known as foods.")


class NeighbourSerializer(CardSerializer):
    distance = serializers.FloatField(help_text="0 is exact; 0.1 is about 10% off in one figure.")
    figures = serializers.DictField(child=serializers.FloatField(), help_text="Those asked for.")


class ClosestPageSerializer(_PageSerializer):
    results = NeighbourSerializer(many=True)
