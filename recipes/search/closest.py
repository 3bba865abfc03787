"""Closest match: the nearest recipes to some figures, found exactly."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from tantivy import Query

from recipes.cards import Card, cards
from recipes.display import duration
from recipes.search import counts, ranking
from recipes.search.clauses import EVERYTHING, all_of, between
from recipes.search.documents import UNITS
from recipes.search.filters import Filters
from recipes.search.finding import Found, extended
from recipes.search.ranking import Cursor, Place
from recipes.search.reading import View, with_view


class Attribute(NamedTuple):
    label: str
    unit: str
    maximum: int
    # Distances are between logarithms, so 10% off is as far in minutes as in calories. This is
    # added first, or 1 g of fat would be as far from 2 g as 30 g is from 60 g.
    slack: int


ATTRIBUTES = {
    "calories": Attribute("Calories (kcal)", "kcal", 5000, 50),
    "protein": Attribute("Protein (g)", "g protein", 1000, 5),
    "fat": Attribute("Fat (g)", "g fat", 1000, 5),
    "carbohydrate": Attribute("Carbohydrate (g)", "g carbohydrate", 1000, 5),
    "sugar": Attribute("Sugar (g)", "g sugar", 1000, 5),
    "minutes": Attribute("Minutes", "min", 100_000, 5),
    "ingredients": Attribute("Ingredients", "ingredients", 100, 1),
}
_FINE = 1_000_000  # distances are whole millionths, so that a cursor holds one exactly
_FARTHEST = 25  # on one axis: a ratio beyond that of any two figures
_BATCH = 1000

Near = dict[Place, list[float]]  # in order, with the figures of each; a tier is a distance


@dataclass(frozen=True, kw_only=True)
class Neighbour(Card):
    distance: float
    figures: dict[str, float] = field(hash=False)


class _Axis(NamedTuple):
    field: str
    target: float  # these two in the field's stored units
    slack: float

    def within(self, radius: float) -> Query:
        centre, radius = self.target + self.slack, min(radius, _FARTHEST)
        low, high = (centre * math.exp(side * radius) - self.slack for side in (-1, 1))
        return between(self.field, math.ceil(low), math.floor(high))


@with_view
def search(
    view: View,
    targets: Mapping[str, float],
    filters: Filters,
    *,
    size: int,
    cursor: str = "",
    counted: bool = False,
) -> Found[Neighbour]:
    """Only recipes that state every figure asked for. Equally near ones go by popularity."""
    after = Cursor.parse(cursor, "closest")
    fields = {name: filters.time_field if name == "minutes" else name for name in targets}
    axes = [
        _Axis(column, targets[name] * (unit := UNITS.get(name, 1)), ATTRIBUTES[name].slack * unit)
        for name, column in fields.items()
    ]
    nearest = _nearest(view, axes, filters, size + 1, after)
    ids, following = ranking.page(view, list(nearest), "closest", size, after)
    found = {
        place.id: (place.tier, dict(zip(fields, row, strict=True)))
        for place, row in nearest.items()
    }
    results = [_explained(card, *found[card.id]) for card in cards(ids, filters.restrictions)]
    comparable = all_of(*(between(axis.field, 0, None) for axis in axes))
    totals = counts.totals(view, comparable, filters) if counted else None
    return Found(results, following, view.complete, totals)


def _nearest(
    view: View, axes: list[_Axis], filters: Filters, limit: int, after: Cursor | None
) -> Near:
    """A large catalogue usually has enough close by, and a small box is quicker to search."""
    start, close = after.tier if after else 0, _FINE * len(axes) ** 2 // 50
    for reach in (close, 2 * close, 6 * close, 30 * close, _FINE * _FARTHEST * len(axes)):
        best = _within(view, axes, filters, start + reach, limit, after)
        if len(best) == limit:
            break
    return best


def _within(
    view: View, axes: list[_Axis], filters: Filters, radius: int, limit: int, after: Cursor | None
) -> Near:
    """The nearest that are no farther than `radius`.

    Recipes are read in batches, most popular first. One not yet read can only enter by being
    nearer than the last of the best so far, so each batch comes from a smaller box.
    """
    targets, slacks = np.array([[axis.target, axis.slack] for axis in axes]).T
    start, below = (after.tier, after.key) if after else (-1, 0)
    best: Near = {}
    unread = EVERYTHING
    while radius >= max(start, 0):
        box = [axis.within((radius + 0.5) / _FINE) for axis in axes]
        hits = view.top(filters.narrow(all_of(*box, unread)), "popular", _BATCH)
        keys = np.array([key for key, _ in hits], dtype=np.int64)
        values = np.array([view.values(axis.field, hits) for axis in axes], dtype=float).T
        gaps = np.log((values + slacks) / (targets + slacks))
        distances = np.rint(np.linalg.norm(gaps, axis=1) * _FINE).astype(np.int64)
        later = (distances > start) | (distances == start) & (keys < below)
        rows = np.flatnonzero(later & (distances <= radius))
        rows = rows[np.argsort(distances[rows], kind="stable")[:limit]]
        for row, pk in zip(rows, view.values("id", [hits[row] for row in rows]), strict=True):
            best[Place(int(distances[row]), int(keys[row]), pk)] = values[row].tolist()
        best = dict(sorted(best.items(), key=lambda each: (each[0].tier, -each[0].key))[:limit])
        if len(hits) < _BATCH:
            break
        if len(best) == limit:
            radius = max(place.tier for place in best) - 1
        unread = between("popular", None, hits[-1][0] - 1)
    return best


def _explained(card: Card, distance: int, stored: Mapping[str, float]) -> Neighbour:
    figures = {name: value / UNITS.get(name, 1) for name, value in stored.items()}
    reason = ", ".join(
        duration(value) if name == "minutes" else f"{value:.0f} {ATTRIBUTES[name].unit}"
        for name, value in figures.items()
    )
    return extended(card, Neighbour, reason=reason, distance=distance / _FINE, figures=figures)
