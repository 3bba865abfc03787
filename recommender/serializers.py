from rest_framework import serializers

from recipes.paging import MAX_PAGE_SIZE, PAGE_SIZE, PageQuery, Query
from recipes.serializers import CardSerializer, texts
from recommender import advice, cuisines, cursors, feeds


class FeedQuery(PageQuery):
    row = serializers.ChoiceField(feeds.ROWS, default="top_picks")
    cursor = serializers.CharField(
        max_length=cursors.MAX_LENGTH, default="", help_text="From the `next` address."
    )

    def validate_cursor(self, cursor: str) -> set[int]:
        try:
            return cursors.decode(cursor)
        except ValueError as error:
            raise serializers.ValidationError("This is not a cursor of the feed.") from error


class SimilarQuery(Query):
    by = serializers.ChoiceField(advice.WAYS, default=None, help_text="The default blends them.")
    page_size = serializers.IntegerField(min_value=1, max_value=MAX_PAGE_SIZE, default=PAGE_SIZE)


class PickSerializer(CardSerializer):
    reason = serializers.CharField()


class RowSerializer(serializers.Serializer):
    key = serializers.ChoiceField(feeds.ROWS, help_text="Give it as `row` to the feed for more.")
    title = serializers.CharField()
    recipes = PickSerializer(source="cards", many=True)


class PredictionsSerializer(serializers.Serializer):
    stars = serializers.FloatField(allow_null=True, help_text="What the caller would give.")
    cuisine_confidence = serializers.FloatField(
        allow_null=True, help_text="Of a predicted cuisine."
    )
    cuisine_because = texts("The ingredients that led to a predicted cuisine.")
    time_doubt = serializers.CharField(
        allow_null=True, help_text="Words in the steps that contradict the stated time."
    )


class TasteSerializer(serializers.Serializer):
    cuisines = texts()
    foods = texts()
    disliked_cuisines = texts()
    disliked_foods = texts()


class CuisineSerializer(serializers.Serializer):
    slug = serializers.CharField()
    name = serializers.CharField()
    region = serializers.CharField(allow_null=True)
    count = serializers.IntegerField(help_text="A region's includes those of its cuisines.")


class CuisineDetailSerializer(CuisineSerializer):
    signature = texts("Ingredients that are common here and rare elsewhere.")


class DishSerializer(serializers.Serializer):
    ingredients = serializers.ListField(
        child=serializers.CharField(max_length=cuisines.MAX_LINE, allow_blank=True),
        min_length=1,
        max_length=cuisines.MAX_INGREDIENTS,
    )
    title = serializers.CharField(max_length=300, allow_blank=True, default="")


class ChanceSerializer(serializers.Serializer):
    cuisine = serializers.CharField()
    probability = serializers.FloatField()


class VerdictSerializer(serializers.Serializer):
    cuisine = serializers.CharField(allow_null=True, help_text="Null if the model is not sure.")
    probability = serializers.FloatField(allow_null=True)
    because = texts("The ingredients that led to it.")
    likeliest = ChanceSerializer(many=True)
