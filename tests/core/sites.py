"""Small made-up sites in which the right answer is planted."""

import numpy as np

from recommender.core.data import Act, Catalogue, History, Ratings

CUISINES = ["thai", "italian", "mexican", "indian", "french", "greek"]
DAY = 86_400.0


def catalogue_of(recipes):
    """From dicts with an id, and whatever else matters to the test."""

    def column(name, default):
        return [recipe.get(name, default) for recipe in recipes]

    return Catalogue(
        ids=np.array(column("id", 0), int),
        titles=column("title", ""),
        foods=column("foods", []),
        cuisines=column("cuisine", ""),
        meals=column("meal", ""),
        minutes=np.array(column("minutes", np.nan), float),
        calories=np.array(column("calories", np.nan), float),
        authors=np.array(column("author", -1), int),
        published=np.array(column("published", np.nan), float),
        contents=np.array(column("contents", 0), int),
    )


def cuisine_of(recipe_id):
    return CUISINES[recipe_id % len(CUISINES)]


def make_recipes(count, seed=0):
    """Each cuisine has a pantry of its own, and all share salt and onion."""
    rng = np.random.default_rng(seed)
    recipes = []
    for id in range(1, count + 1):
        foods = [f"{cuisine_of(id)}{n}" for n in rng.choice(25, 5, replace=False)]
        recipes.append(
            {
                "id": id,
                "title": f"{foods[0]} dish{id}",
                "foods": [*foods, "salt", "onion"],
                "cuisine": cuisine_of(id),
                "minutes": rng.choice([15, 30, 60, np.nan]),
                "author": 1000 + id % 37,
                "published": rng.uniform(-100, 0) * DAY,
            }
        )
    return recipes


def ratings_of(rows):
    """From (person, recipe id, stars), an hour apart."""
    people, recipes, stars = np.array(rows, int).reshape(-1, 3).T
    return Ratings(people=people, recipes=recipes, stars=stars, times=np.arange(len(rows)) * 3600.0)


def make_ratings(recipes, people, each, seed=0):
    """Everyone mostly cooks and loves one cuisine, and is cool toward the rest."""
    rng = np.random.default_rng(seed)
    ids = np.arange(1, recipes + 1)
    fame = rng.permutation(1 / (ids + 20))
    rows = []
    for person in range(people):
        own = ids % len(CUISINES) == person % len(CUISINES)
        chances = fame * np.where(own, 15, 1)
        for id in rng.choice(ids, each, replace=False, p=chances / chances.sum()):
            rows.append((person, id, rng.choice([4, 5, 5] if own[id - 1] else [0, 1, 2, 3, 4])))
    return ratings_of(rng.permutation(rows))


def liking(*ids, stars=5, act=Act.RATED):
    return History.of([(id, stars * (act == Act.RATED), act) for id in ids])


def ids_of(picks):
    return [pick.recipe for pick in picks]
