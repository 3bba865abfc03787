"""Tags, best guesses and their reasons, from the arrays that `fit` returns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from recipes.parsing.cuisines import lineage
from recommender.core.bags import Terms
from recommender.core.cuisine.experts import Expert, blended
from recommender.core.cuisine.features import (
    MAX_INGREDIENTS,
    Dish,
    ingredient_terms,
    title_terms,
)

EVERYDAY = ""  # the class of dishes that belong to no cuisine
# These labels mostly say where the cook lives, and are given to any dish. They count as everyday.
HOMELANDS = frozenset(
    ("american", "californian", "midwestern-us", "northeastern-us", "pacific-northwest")
) | {"australian", "canadian", "new-zealand", "oceanian"}

SURE = 0.7
SURE_OF_REGION = 0.95
TOP = 5
REASONS = 5
BATCH = 2000


@dataclass(frozen=True, slots=True)
class Guess:
    """`probability` is that of `cuisine` or, when there is none to show, of the likeliest."""

    cuisine: str | None
    probability: float
    top: tuple[tuple[str, float], ...]


class Classifier:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._arrays = arrays
        self.classes: list[str] = arrays["classes"].tolist()  # EVERYDAY comes first
        self._experts = {name: Expert.load(arrays, name) for name in arrays["experts"].tolist()}
        self._within: dict[str, list[int]] = {}
        for index, slug in enumerate(self.classes[1:], 1):
            for region in lineage(slug):
                self._within.setdefault(region, []).append(index)

    def predict(self, dishes: Sequence[Dish]) -> list[Guess]:
        if not self._experts:
            return [Guess(None, 0.0, ())] * len(dishes)
        batches = (dishes[start : start + BATCH] for start in range(0, len(dishes), BATCH))
        return [guess for batch in batches for guess in self._guesses(self.probabilities(batch))]

    def probabilities(self, dishes: Sequence[Dish]) -> np.ndarray:
        """(dishes, classes), with rows that sum to 1."""
        return self._blend(dishes, list(self._experts), self._arrays["blend"])

    def forced_probabilities(self, dishes: Sequence[Dish]) -> np.ndarray:
        """The same for dishes known to have a cuisine: one of the examples', if there were any."""
        if "examples" in self._experts:
            return self._blend(dishes, ["examples"], self._arrays["examples_blend"])
        blend = np.array(self._arrays["blend"])
        blend[0, -1] = -np.inf
        return self._blend(dishes, list(self._experts), blend)

    def best_guess(self, dishes: Sequence[Dish]) -> list[str]:
        if not self._experts:
            return [""] * len(dishes)
        return [self.classes[best] for best in self.forced_probabilities(dishes).argmax(axis=1)]

    def explain(self, dish: Dish, cuisine: str) -> list[str]:
        """The ingredients without which the odds of the cuisine would fall most."""
        lines = list(dict.fromkeys(dish.ingredients[:MAX_INGREDIENTS]))
        if not lines or cuisine not in self._within:
            return []
        without = [Dish([line for line in lines if line != out], dish.title) for out in lines]
        chances = self.probabilities([dish, *without])
        inside = self._within[cuisine]
        odds = np.log(chances[:, inside].sum(axis=1) / np.delete(chances, inside, 1).sum(axis=1))
        falls = odds[0] - odds[1:]
        strongest = np.argsort(-falls, kind="stable")[:REASONS]
        return [lines[index] for index in strongest if falls[index] > max(falls.max() / 5, 0)]

    def signature(self, cuisine: str) -> list[str]:
        """Ingredients that are common in a cuisine or region and rare elsewhere, best first."""
        return self._arrays["signature_foods"][self._arrays["signature_of"] == cuisine].tolist()

    def _blend(self, dishes: Sequence[Dish], names: list[str], blend: np.ndarray) -> np.ndarray:
        chances = np.empty((len(dishes), len(self.classes)), np.float32)
        for start in range(0, len(dishes), BATCH):
            batch = dishes[start : start + BATCH]
            foods, titles = (
                Terms.of(map(ingredient_terms, batch)),
                Terms.of(map(title_terms, batch)),
            )
            scores = [
                self._experts[name].scores(titles if name == "titles" else foods, len(blend))
                for name in names
            ]
            logits = blended(np.concatenate(scores, axis=2), blend)
            odds = np.exp(logits - logits.max(axis=1, keepdims=True))
            chances[start : start + BATCH] = odds / odds.sum(axis=1, keepdims=True)
        return chances

    def _guesses(self, chances: np.ndarray) -> Iterator[Guess]:
        ranks = 1 + np.argsort(-chances[:, 1:], axis=1, kind="stable")[:, :TOP]
        for row, ranked in zip(chances.tolist(), ranks.tolist(), strict=True):
            top = tuple((self.classes[index], row[index]) for index in ranked)
            yield Guess(*self._shown(*top[0], row), top)

    def _shown(self, best: str, chance: float, row: list[float]) -> tuple[str | None, float]:
        if chance >= SURE:
            return best, chance
        for region in lineage(best):
            total = min(sum(row[index] for index in self._within[region]), 1)
            if total >= SURE_OF_REGION and region not in HOMELANDS:
                return region, total
        return None, chance
