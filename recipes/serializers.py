from datetime import date
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request

from accounts.models import Member
from recipes import feedback, keeping, photos, restrictions, reviews
from recipes.cards import Card
from recipes.forms import DIET_CHOICES, MAX_EXCLUDED_FOODS, MAX_FOOD_LENGTH
from recipes.models import Feedback, Recipe
from recipes.parsing.cuisines import CUISINES, MAX_SLUG
from recipes.parsing.foods import ALLERGENS, TRAITS
from recipes.search import finding

TRAIT_NAMES = list(TRAITS)
FEEDBACK_KINDS = Feedback.Kind.values
_ESTIMATE = "A prediction, given only where the recipe states no time."


class NullIfBlank(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_null=True, read_only=True, **options)

    def to_representation(self, value: str) -> Any:
        return value or None


class AbsoluteUrl(serializers.URLField):
    @staticmethod
    def complete(address: str, request: Request) -> str:
        return request.build_absolute_uri(address) if address.startswith("/") else address

    def to_representation(self, value: str) -> str:
        return self.complete(value, self.context["request"])


class CardSerializer(serializers.Serializer):
    """A recipe in a list."""

    id = serializers.IntegerField()
    title = serializers.CharField()
    cuisine = serializers.CharField(allow_null=True)
    cuisine_stated = serializers.BooleanField(help_text="False if the cuisine is a prediction.")
    meal = serializers.CharField(allow_null=True)
    minutes = serializers.IntegerField(allow_null=True)
    estimated_minutes = serializers.IntegerField(allow_null=True, help_text=_ESTIMATE)
    rating_mean = serializers.FloatField(allow_null=True)
    rating_count = serializers.IntegerField()
    thumbnail = AbsoluteUrl(allow_null=True)
    warning = serializers.CharField(
        allow_null=True, help_text="Doubts that concern the caller's diet."
    )

    def to_representation(self, instance: Any) -> dict[str, Any]:
        """A card's values are plain already. Field by field, this would be a third of a request."""
        if not isinstance(instance, Card):
            return super().to_representation(instance)
        values = {name: getattr(instance, name) for name in self._declared_fields}
        if instance.thumbnail:
            values["thumbnail"] = AbsoluteUrl.complete(instance.thumbnail, self.context["request"])
        return values


class IngredientSerializer(serializers.Serializer):
    text = serializers.CharField()
    food = serializers.CharField()
    quantity = serializers.FloatField(allow_null=True)
    quantity_max = serializers.FloatField(allow_null=True)
    unit = serializers.CharField(allow_null=True)
    note = serializers.CharField()


class ReviewSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    author = serializers.CharField(read_only=True)
    rating = serializers.IntegerField(min_value=1, max_value=5, allow_null=True, default=None)
    text = serializers.CharField(max_length=reviews.MAX_TEXT, allow_blank=True, default="")
    written = serializers.DateTimeField(read_only=True, allow_null=True)
    hidden = serializers.DateTimeField(
        read_only=True, allow_null=True, help_text="When staff hid it. Only its author sees it."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs["rating"] and not attrs["text"]:
            raise serializers.ValidationError("Give a rating, some text or both.")
        return attrs


class MyReviewSerializer(ReviewSerializer):
    recipe = serializers.IntegerField(source="recipe_id")
    title = serializers.CharField()


def _traits() -> serializers.ListField:
    return serializers.ListField(child=serializers.ChoiceField(TRAIT_NAMES))


def texts(help_text: str | None = None) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)


class RecipeSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    source_id = serializers.CharField()
    title = serializers.CharField()
    description = serializers.CharField()
    cuisine = NullIfBlank()
    cuisine_stated = serializers.BooleanField(help_text="False if the cuisine is a prediction.")
    meal = NullIfBlank()
    category = NullIfBlank()
    tags = texts()
    minutes = serializers.IntegerField(allow_null=True)
    estimated_minutes = serializers.IntegerField(allow_null=True, help_text=_ESTIMATE)
    prep_minutes = serializers.IntegerField(allow_null=True)
    cook_minutes = serializers.IntegerField(allow_null=True)
    servings = serializers.FloatField(allow_null=True)
    makes = NullIfBlank()
    ingredients = IngredientSerializer(source="lines", many=True)
    ingredient_headings = serializers.DictField(
        child=serializers.CharField(), help_text="By the index of the line below."
    )
    steps = texts()
    step_headings = serializers.DictField(child=serializers.CharField())
    nutrition = serializers.DictField(
        child=serializers.FloatField(),
        help_text="A serving's kcal and grams; sodium and cholesterol in mg.",
    )
    nutrition_plausible = serializers.BooleanField()
    contains = _traits()
    may_contain = _traits()
    ingredients_known = serializers.BooleanField(
        help_text="If false, the recipe may contain anything."
    )
    diets = serializers.SerializerMethodField(help_text="Diets against which nothing was found.")
    warning = serializers.SerializerMethodField()
    warning_causes = serializers.SerializerMethodField()
    image = serializers.SerializerMethodField()
    author = NullIfBlank(source="byline")
    published = serializers.DateField(allow_null=True)
    url = NullIfBlank()
    rating_mean = serializers.FloatField(allow_null=True)
    rating_count = serializers.IntegerField()
    review_count = serializers.IntegerField()
    rating_spread = serializers.SerializerMethodField(help_text="Counts of one to five stars.")
    listed = serializers.BooleanField(help_text="False if it is private, or no longer offered.")
    hidden = serializers.DateTimeField(allow_null=True, help_text="When staff made it private.")
    mine = serializers.SerializerMethodField(help_text="Whether the caller owns it.")
    my_note = serializers.SerializerMethodField()
    my_collections = serializers.SerializerMethodField()
    my_days_cooked = serializers.SerializerMethodField()
    my_review = serializers.SerializerMethodField()
    my_feedback = serializers.SerializerMethodField()

    def get_fields(self) -> dict[str, serializers.Field]:
        # As an attribute, this name would hide the serializer's own.
        return {"source": serializers.CharField(), **super().get_fields()}

    def get_diets(self, recipe: Recipe) -> list[str]:
        return restrictions.diets_suited(recipe.marks)

    def get_warning(self, recipe: Recipe) -> str | None:
        return self.context["restrictions"].warning(recipe.marks) or None

    def get_warning_causes(self, recipe: Recipe) -> list[str]:
        culprits = restrictions.culprits(recipe, self.context["restrictions"])
        return [f"{text}: {warning}" for text, warning in culprits]

    def get_image(self, recipe: Recipe) -> str | None:
        address = photos.shown(recipe.photo, recipe.image_url)
        return address and AbsoluteUrl.complete(address, self.context["request"])

    def get_rating_spread(self, recipe: Recipe) -> list[int]:
        return reviews.spread(recipe)

    def get_mine(self, recipe: Recipe) -> bool:
        return bool((member := self.context["member"]) and member.pk == recipe.owner_id)

    def get_my_note(self, recipe: Recipe) -> str | None:
        return ((member := self.context["acquainted"]) and keeping.note(member, recipe)) or None

    def get_my_collections(self, recipe: Recipe) -> list[int]:
        return keeping.holding(member, recipe) if (member := self.context["acquainted"]) else []

    def get_my_days_cooked(self, recipe: Recipe) -> list[date]:
        return keeping.days_cooked(member, recipe) if (member := self.context["acquainted"]) else []

    @extend_schema_field(ReviewSerializer(allow_null=True))
    def get_my_review(self, recipe: Recipe) -> Any:
        member = self.context["acquainted"]
        mine = member and member.reviews.filter(recipe=recipe).first()
        return mine and ReviewSerializer(mine).data

    @extend_schema_field(serializers.ListField(child=serializers.ChoiceField(FEEDBACK_KINDS)))
    def get_my_feedback(self, recipe: Recipe) -> list[str]:
        return feedback.standing(member, recipe) if (member := self.context["acquainted"]) else []


class TimerSerializer(serializers.Serializer):
    text = serializers.CharField()
    seconds = serializers.IntegerField(help_text="Of a range, the shorter end.")


class StepSerializer(serializers.Serializer):
    heading = NullIfBlank()
    text = serializers.CharField()
    timers = TimerSerializer(many=True)


class AdjustedSerializer(serializers.Serializer):
    scalable = serializers.BooleanField(help_text="If false, the amounts stay as they are.")
    scale = serializers.FloatField(help_text="The factor that was applied.")
    servings = serializers.FloatField(allow_null=True)
    makes = NullIfBlank()
    ingredients = texts()
    ingredient_headings = serializers.DictField(
        source="recipe.ingredient_headings", child=serializers.CharField()
    )
    steps = StepSerializer(many=True, help_text="Amounts within them are not scaled.")


class MeSerializer(serializers.ModelSerializer):
    diets = serializers.ListField(child=serializers.ChoiceField(DIET_CHOICES), max_length=20)
    allergies = serializers.ListField(child=serializers.ChoiceField(list(ALLERGENS)), max_length=40)
    excluded_foods = serializers.ListField(
        child=serializers.CharField(max_length=MAX_FOOD_LENGTH), max_length=MAX_EXCLUDED_FOODS
    )

    cuisines = serializers.ListField(
        child=serializers.SlugField(max_length=MAX_SLUG), max_length=40, help_text="Favourites."
    )

    class Meta:
        model = Member
        fields = [
            "id",
            "email",
            "name",
            "is_staff",
            "diets",
            "allergies",
            "excluded_foods",
            "show_uncertain",
            "cuisines",
        ]
        read_only_fields = ["email", "is_staff"]

    def validate_cuisines(self, slugs: list[str]) -> list[str]:
        if unknown := set(slugs) - CUISINES.keys() - finding.cuisine_counts().keys():
            raise serializers.ValidationError(f"There is no cuisine “{min(unknown)}”.")
        return slugs

    def update(self, instance: Member, validated_data: dict[str, Any]) -> Member:
        """Saving the whole row would undo whatever another request has changed meanwhile."""
        Member.objects.filter(pk=instance.pk).update(**validated_data)
        vars(instance).update(validated_data)
        return instance

    def to_internal_value(self, data: Any) -> Any:
        # Ignoring a misspelt "alergies" would leave someone unprotected.
        if isinstance(data, dict) and (unknown := data.keys() - self.fields.keys()):
            raise serializers.ValidationError({name: ["Unknown field."] for name in unknown})
        return super().to_internal_value(data)
