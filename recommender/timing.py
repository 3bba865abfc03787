"""Estimated times: what they are learned from, and which recipes get them."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import QuerySet
from django.db.models.functions import Left

from recipes.models import Recipe, Review
from recommender import extract
from recommender.core.data import Arrays
from recommender.core.quick import Estimator, Method
from recommender.predictions import Column

MAX_LESSONS = 40_000  # of recipes with steps, and of those without
REVIEWS, REVIEW_LENGTH = 5, 600


def untimed() -> QuerySet[Recipe]:
    return Recipe.objects.filter(minutes=None)


COLUMN = Column(("estimated_minutes",), untimed)


def labels() -> tuple[list[Method], list[int]]:
    pairs = [pair for batch in _lessons() for pair in _methods(batch)]
    return [method for _, method in pairs], [recipe.minutes or 0 for recipe, _ in pairs]


def fit(previous: Arrays | None) -> Arrays:
    """Returns `previous` itself if no recipe that it learned from has changed.

    New reviews are not worth a refit.
    """
    fingerprint = extract.fingerprint(
        *(batch.values_list("minutes", "title", "ingredients", "steps") for batch in _lessons())
    )
    if previous and previous["fingerprint"] == fingerprint:
        return previous
    from recommender.core.quick import fitting  # imports scikit-learn

    return fitting.fit(*labels()) | {"fingerprint": fingerprint}


def predict(estimator: Estimator, recipes: QuerySet[Recipe]) -> Iterator[tuple[int | None, int]]:
    """Rows for COLUMN, where they differ from what is stored."""
    for batch in extract.in_batches(recipes.order_by("pk").values_list("pk", flat=True)):
        pairs = _methods(batch)
        estimates = estimator.predict([method for _, method in pairs])
        for (recipe, _), estimate in zip(pairs, estimates, strict=True):
            if estimate.minutes != recipe.estimated_minutes:
                yield estimate.minutes, recipe.pk


def _lessons() -> Iterator[QuerySet[Recipe]]:
    timed = extract.listed().exclude(minutes=None)
    yield from extract.sample(timed.exclude(steps=[]), MAX_LESSONS)
    yield from extract.sample(timed.filter(steps=[]), MAX_LESSONS)


def _methods(batch: QuerySet[Recipe]) -> list[tuple[Recipe, Method]]:
    """Tags are left out, because "30-minutes-or-less" is the answer itself."""
    said = defaultdict(list)
    reviews = (
        Review.objects.filter(recipe__in=batch.order_by(), hidden=None)
        .exclude(text="")
        .order_by("pk")
    )
    for pk, text in reviews.values_list("recipe", Left("text", REVIEW_LENGTH)):
        said[pk].append(text)
    figures = ("nutrition", "rating_mean", "review_count", "minutes", "estimated_minutes")
    return [
        (
            recipe,
            Method(
                title=recipe.title,
                ingredients=recipe.ingredients,
                steps=recipe.steps,
                calories=extract.calories(recipe.nutrition),
                rating_mean=recipe.rating_mean,
                review_count=recipe.review_count,
                reviews=" ".join(said[recipe.pk][:REVIEWS]),
            ),
        )
        for recipe in batch.only("title", "ingredients", "steps", *figures)
    ]
