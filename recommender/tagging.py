"""Predicted cuisines: what they are learned from, and which recipes get them."""

from collections.abc import Iterator

from django.db.models import QuerySet

from recipes.models import CuisineExample, Recipe
from recommender import extract
from recommender.core.cuisine import Classifier, Dish
from recommender.core.data import Arrays
from recommender.predictions import Column

STATED, UNSTATED = 50_000, 5000  # as many as training takes, and a fifth for evaluation to hold out
WORTH_WRITING = 0.05  # a change in confidence

Labelled = list[tuple[Dish, str]]


def untagged() -> QuerySet[Recipe]:
    """Those that state no cuisine. One whose tag an admin has removed stays without."""
    return Recipe.objects.filter(cuisine_stated=False).exclude(edited__icontains='"cuisine"')


COLUMN = Column(("cuisine", "cuisine_confidence"), untagged)


def labels() -> tuple[Labelled, Labelled]:
    """The examples, and the site's recipes with what they state. No prediction is a label."""
    examples = CuisineExample.objects.order_by("pk").values_list("ingredients", "cuisine")
    recipes = [
        (Dish(ingredients, title), cuisine if stated else "")
        for stated, size in ((True, STATED), (False, UNSTATED))
        for batch in extract.sample(extract.listed().filter(cuisine_stated=stated), size)
        for ingredients, title, cuisine in batch.values_list("ingredients", "title", "cuisine")
    ]
    return [(Dish(ingredients), cuisine) for ingredients, cuisine in examples], recipes


def fit(previous: Arrays | None) -> Arrays:
    """Returns `previous` itself if no example has changed, nor any recipe that gave it a label."""
    stated = extract.sample(extract.listed().filter(cuisine_stated=True), STATED)
    fingerprint = extract.fingerprint(
        CuisineExample.objects.values_list("digest"),
        *(batch.values_list("cuisine", "title", "ingredients") for batch in stated),
    )
    if previous and previous["fingerprint"] == fingerprint:
        return previous
    from recommender.core.cuisine import fitting  # imports scikit-learn

    return fitting.fit(*labels()) | {"fingerprint": fingerprint}


def predict(classifier: Classifier, recipes: QuerySet[Recipe]) -> Iterator[tuple[str, float, int]]:
    """Rows for COLUMN, where they differ from what is stored."""
    columns = ("pk", "ingredients", "title", "cuisine", "cuisine_confidence")
    for batch in extract.in_batches(recipes.order_by("pk").values_list("pk", flat=True)):
        rows = list(batch.values_list(*columns))
        guesses = classifier.predict([Dish(lines, title) for _, lines, title, _, _ in rows])
        for (pk, _, _, old, confidence), guess in zip(rows, guesses, strict=True):
            new = guess.cuisine or ""
            moved = confidence is None or (
                new and abs(confidence - guess.probability) > WORTH_WRITING
            )
            if new != old or moved:
                yield new, guess.probability, pk
