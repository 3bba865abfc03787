"""The query parameters of pages and API routes alike."""

import re
from dataclasses import fields
from difflib import get_close_matches
from typing import Any

from rest_framework import serializers
from rest_framework.fields import empty

from accounts.models import Member
from recipes import restrictions
from recipes.forms import DIET_CHOICES, MAX_FOOD_LENGTH
from recipes.paging import PageQuery, Query
from recipes.parsing.cuisines import cuisine_slug
from recipes.parsing.foods import ALLERGENS
from recipes.parsing.meals import MEALS
from recipes.parsing.words import slug
from recipes.search.documents import MOST_NEEDS
from recipes.search.figures import ATTRIBUTES
from recipes.search.filters import Filters
from recipes.search.sorts import SORTS

MAX_QUERY_LENGTH, MAX_VALUES = 300, 60
PROTECTIVE = ("diet", "allergy", "exclude")


class Several(serializers.ListField):
    """Repeated, or separated by commas."""

    def __init__(self, child: serializers.Field, **options: Any) -> None:
        options.setdefault("default", list)
        super().__init__(child=child, max_length=MAX_VALUES, **options)

    def get_value(self, dictionary: Any) -> Any:
        return split(dictionary.getlist(self.field_name))

    def run_child_validation(self, data: Any) -> Any:
        return [self.child.run_validation(item) for item in data]  # errors not nested by position


def split(values: list[str]) -> list[str]:
    items = (item.strip() for value in values for item in re.split(r"[,;\n]", value))
    return list(dict.fromkeys(filter(None, items)))


class Slug(serializers.ChoiceField):
    """One of the choices, however it is capitalised or hyphenated."""

    def to_internal_value(self, data: Any) -> Any:
        if slug(data) not in self.choices:
            known = ", ".join(self.choices)
            raise serializers.ValidationError(f"“{data[:40]}” is not one of: {known}.")
        return slug(data)


def _foods(help_text: str, **options: Any) -> Several:
    return Several(
        serializers.CharField(max_length=MAX_FOOD_LENGTH), help_text=help_text, **options
    )


def _whole(maximum: int, help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=0, max_value=maximum, required=False, help_text=help_text
    )


class RestrictedQuery(Query):
    diet = Several(Slug(DIET_CHOICES), help_text="These add to the caller's own restrictions.")
    allergy = Several(Slug(list(ALLERGENS)), help_text="Hides doubtful recipes too.")
    exclude = _foods("Foods to avoid, with their kinds and what is made from them.")

    def to_internal_value(self, data: Any) -> Any:
        # Ignoring "diets=vegan" or "alergy=peanut" would leave someone unprotected.
        for name in data.keys() - self.fields.keys():
            stem = name.lower().partition("[")[0].partition("_")[0]
            if meant := get_close_matches(stem, PROTECTIVE, n=1, cutoff=0.7):
                raise serializers.ValidationError({name: [f"Did you mean “{meant[0]}”?"]})
        return super().to_internal_value(data)

    def filters(self, member: Member | None) -> Filters:
        given = self.validated_data
        asked = restrictions.build(given["diet"], given["allergy"], given["exclude"])
        chosen = {f.name: given[f.name] for f in fields(Filters) if f.name in given}
        frozen: dict[str, Any] = {
            name: tuple(v) if isinstance(v, list) else v for name, v in chosen.items()
        }
        return Filters(restrictions.of(member) | asked, **frozen)


class SuggestQuery(RestrictedQuery):
    q = serializers.CharField(max_length=MAX_QUERY_LENGTH, default="", allow_blank=True)


class FilterQuery(RestrictedQuery, PageQuery):
    cuisine = Several(
        serializers.CharField(max_length=80), help_text="Any of these. A region has its cuisines."
    )
    meal = Several(Slug(list(MEALS.items())), help_text="Any of these.")
    include = _foods("Foods that must all be among the ingredients.")
    max_minutes = _whole(10_000_000, "Total time. Recipes of unknown time are left out.")
    estimates = serializers.BooleanField(default=False, help_text="Count estimated times too.")
    min_rating = serializers.FloatField(min_value=0, max_value=5, required=False)
    min_calories = _whole(1_000_000, "A serving's kcal.")
    max_calories = _whole(1_000_000, "A serving's kcal.")

    counts = serializers.BooleanField(default=False, help_text="Give `count` and `hidden`.")

    def validate_cuisine(self, names: list[str]) -> list[str]:
        return [cuisine_slug(name) or slug(name) for name in names]


class SearchQuery(SuggestQuery, FilterQuery):
    sort = Slug(list(SORTS.items()), default="relevance")
    facets = serializers.BooleanField(default=False, help_text="Give those, and `facets` too.")


class PantryQuery(FilterQuery):
    have = _foods("The foods at hand. Staples are assumed.", default=empty, allow_empty=False)
    max_missing = serializers.IntegerField(min_value=0, max_value=MOST_NEEDS, default=MOST_NEEDS)


class ClosestQuery(FilterQuery):
    def get_fields(self) -> dict[str, serializers.Field]:
        return super().get_fields() | {
            name: serializers.FloatField(
                min_value=0, max_value=each.maximum, required=False, help_text=each.label
            )
            for name, each in ATTRIBUTES.items()
        }

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not (targets := {name: attrs[name] for name in ATTRIBUTES if name in attrs}):
            raise serializers.ValidationError(f"Give at least one of: {', '.join(ATTRIBUTES)}.")
        return attrs | {"targets": targets}
