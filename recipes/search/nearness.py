"""Exact nearest neighbours in the index, found within a radius that widens until it has enough."""

import math
from collections.abc import Iterable, Mapping

import numpy as np
from tantivy import Query

from recipes.search import figures
from recipes.search.clauses import EVERYTHING, all_of, at_least, between, term
from recipes.search.filters import Filters
from recipes.search.ranking import Cursor, Place
from recipes.search.reading import Hits, View

FINE = 1_000_000  # distances are whole millionths, so that a cursor holds one exactly
BATCH = 500
FEW = 2000  # recipes, which are quicker to read than to search
_FARTHEST = 25  # on one axis: a ratio beyond that of any two figures
_WIDENINGS = (1, 2, 3.5, 6, 12, 30, 100, math.inf)
_ROUNDING = 1e-4  # scores are single floats

Near = dict[Place, list[float]]  # in order, with the figures of each; a tier is a distance


def comparable(fields: Iterable[str]) -> Query:
    """Recipes that state all these figures."""
    return all_of(*(between(field, 0, None) for field in fields))


class Search:
    def __init__(
        self,
        view: View,
        targets: Mapping[str, float],
        filters: Filters,
        limit: int,
        after: Cursor | None,
    ) -> None:
        """`targets` are by field, in its stored units."""
        self._view, self._filters, self._limit = view, filters, limit
        self._start, self._below = (after.tier, after.key) if after else (-1, 0)
        self._centre = {field: figures.position(field, each) for field, each in targets.items()}
        # For each axis, the cells that hold any recipe, with their squared gaps.
        self._cells = [
            {
                cell: figures.gap(cell, place) ** 2
                for cell, _ in view.searcher.terms_with_prefix("cells", f"{field}:")
            }
            for field, place in self._centre.items()
        ]
        self._least = math.sqrt(sum(min(each.values(), default=0) for each in self._cells))

    def nearest(self) -> Near:
        axes, passing = len(self._cells), self._view.count(self._filters.narrow(EVERYTHING))
        if not all(self._cells):
            return {}
        if passing <= FEW:
            stating = self._filters.narrow(comparable(self._centre))
            return self._ranked(self._view.top(stating, "popular", FEW), math.inf)
        # About as far as a page reaches on real data: the more recipes pass, the less.
        close = 0.02 * axes**2 / (1 + passing / 50_000) ** (1 / axes)
        for times in _WIDENINGS:
            reach = min(close * times, axes * _FARTHEST)
            radius = max(self._start / FINE, self._least) + reach
            crowded = axes == 1 or radius < figures.CELL  # cells would not tell these apart
            read = self._by_popularity if crowded else self._by_cells
            best = read(round(radius * FINE))
            if len(best) == self._limit:
                break
        return best

    def _by_cells(self, radius: int) -> Near:
        """Recipes are read nearest cell first, until the rest must be farther than the best."""
        size = BATCH
        while True:
            hits = self._view.best(self._within(radius), size)
            best = self._ranked(hits, radius)
            if len(best) == self._limit:
                radius = max(best).tier
            if len(hits) < size or math.sqrt(-hits[-1][0]) > radius / FINE + _ROUNDING:
                return best
            size *= 4

    def _by_popularity(self, radius: int) -> Near:
        """Recipes are read most popular first, which copes with thousands that are equally near.

        One not yet read can only enter by being nearer than the last of the best so far, so each
        batch comes from a smaller box.
        """
        best: Near = {}
        unread, size = EVERYTHING, BATCH
        while radius >= max(self._start, 0):
            box = [_around(*axis, (radius + 0.5) / FINE) for axis in self._centre.items()]
            hits = self._view.top(all_of(self._within(radius), *box, unread), "popular", size)
            both = (best | self._ranked(hits, radius)).items()
            best = dict(sorted(both, key=lambda each: (each[0].tier, -each[0].key))[: self._limit])
            if len(hits) < size:
                break
            if len(best) == self._limit:
                radius = max(best).tier - 1
            unread, size = between("popular", None, hits[-1][0] - 1), 2 * size
        return best

    def _within(self, radius: int) -> Query:
        """Recipes in the cells within reach. A score is minus the least squared distance."""
        spare = (radius / FINE + _ROUNDING) ** 2 - self._least**2
        return self._filters.narrow(all_of(*(_scored(gaps, spare) for gaps in self._cells)))

    def _ranked(self, hits: Hits, radius: float) -> Near:
        """The nearest of these that come after the cursor and are within the radius."""
        view, slacks = self._view, [figures.SLACKS[field] for field in self._centre]
        keys = np.array(view.values("popular", hits), dtype=np.int64)
        values = np.array([view.values(field, hits) for field in self._centre], dtype=float).T
        gaps = np.log(values + slacks) - list(self._centre.values())
        distances = np.rint(np.linalg.norm(gaps, axis=1) * FINE).astype(np.int64)
        later = (distances > self._start) | (distances == self._start) & (keys < self._below)
        rows = np.flatnonzero(later & (distances <= radius))
        best = rows[np.lexsort((-keys[rows], distances[rows]))[: self._limit]].tolist()
        return {
            Place(int(distances[row]), int(keys[row]), pk): values[row].tolist()
            for row, pk in zip(best, view.values("id", [hits[row] for row in best]), strict=True)
        }


def _scored(gaps: dict[str, float], spare: float) -> Query:
    """An axis's cells that are within reach, even with the other axes at their nearest."""
    most = min(gaps.values()) + spare
    within = [(term("cells", cell), -gap) for cell, gap in gaps.items() if gap <= most]
    return at_least(1, [Query.const_score_query(*each) for each in within])


def _around(field: str, place: float, radius: float) -> Query:
    radius = min(radius, _FARTHEST)
    low, high = (math.exp(place + side * radius) - figures.SLACKS[field] for side in (-1, 1))
    return between(field, math.ceil(low), math.floor(high))
