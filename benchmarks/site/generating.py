"""Made-up recipes and ratings with the skew of real ones: a few are common, most are rare."""

import csv
import json
from pathlib import Path

import numpy as np

from recipes.parsing.cuisines import CUISINES
from recipes.parsing.foods import Vocabulary

RATINGS_A_RECIPE, RATINGS_A_REVIEWER, RATINGS_A_DAY = 2.7, 5, 400
DISHES = ["soup", "stew", "salad", "pie", "curry", "bake", "cake", "bread", "noodles", "roast"]
MEALS = ["main dish", "main dish", "dessert", "side dish", "breakfast", "lunch", "appetizer"]
UNITS = ["cup", "tbsp", "tsp", "g", "oz", ""]
VERBS = ["Chop", "Stir in", "Simmer", "Whisk", "Bake", "Fold in", "Fry"]


def skewed(rng, choices, size, power=1.0):
    weights = 1 / (np.arange(choices) + 5) ** power
    return rng.choice(choices, size, p=weights / weights.sum())


def write(folder: Path, size: int, seed: int) -> list[Path]:
    """Returns the files of recipes, of ratings, and of one more day's ratings."""
    rng, files = np.random.default_rng(seed), [folder / f"{n}.csv" for n in ("r", "old", "new")]
    count = int(size * RATINGS_A_RECIPE)
    people = skewed(rng, count // RATINGS_A_REVIEWER, count)
    recipes = rng.permutation(size)[skewed(rng, size, count, 0.6)]
    stars = rng.choice([1, 2, 3, 4, 5], count, p=[0.01, 0.02, 0.04, 0.18, 0.75])
    days = np.datetime64("2010-01-01") + np.sort(rng.integers(0, 3650, count))
    once = {
        (person, recipe): rest
        for person, recipe, *rest in zip(people, recipes, stars, days, strict=True)
    }
    ratings = sorted(([*pair, *rest] for pair, rest in once.items()), key=lambda row: row[3])
    columns = ["id", "title", "ingredients", "steps", "minutes", "servings", "cuisine", "tags"]
    tables = [
        ([*columns, "calories", "protein", "published"], _recipes(rng, size)),
        (["user", "recipe", "rating", "date"], ratings[:-RATINGS_A_DAY]),
        (["user", "recipe", "rating", "date"], ratings[-RATINGS_A_DAY:]),
    ]
    for path, (header, rows) in zip(files, tables, strict=True):
        with path.open("w", newline="") as file:
            (writer := csv.writer(file)).writerow(header)
            writer.writerows(rows)
    return files


def dishes(count: int) -> list[list[str]]:
    foods = np.array(sorted(Vocabulary(()).foods))
    return foods[skewed(np.random.default_rng(0), len(foods), (count, 10))].tolist()


def _recipes(rng, size):
    foods, cuisines = rng.permutation(sorted(Vocabulary(()).foods)).tolist(), sorted(CUISINES)[::4]
    draws = skewed(rng, len(foods), (size, 14)).tolist()
    for number, (drawn, n) in enumerate(
        zip(draws, rng.integers(0, 10**6, size).tolist(), strict=True)
    ):
        style = n % len(cuisines)  # it shifts some of the foods, so that cuisines can be learned
        used = [
            foods[(f + 30 * style * (i < 3)) % len(foods)]
            for i, f in enumerate(drawn[: 4 + n % 11])
        ]
        lines = [f"{1 + (n + i) % 4} {UNITS[(n + i) % 6]} {food}" for i, food in enumerate(used)]
        steps = [
            f"{VERBS[(n + i) % 7]} the {f} for {1 + n % 13} minutes." for i, f in enumerate(used)
        ]
        yield (
            *(number, f"{used[0]} and {used[1]} {DISHES[n // 7 % 10]}".title()),
            *(json.dumps(lines), json.dumps(steps), len(steps) * (1 + n % 13) if n % 50 else ""),
            *(2 + n % 5, cuisines[style] if n % 3 == 0 else "", MEALS[n // 3 % 7]),
            *(80 + n % 800, n % 45, np.datetime64("2005-01-01") + number * 1800 // size),
        )
