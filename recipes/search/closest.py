"""Closest match: the nearest recipes to some figures, found exactly."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from recipes.cards import Card, cards
from recipes.display import duration
from recipes.search import counts, nearness, ranking
from recipes.search.figures import ATTRIBUTES, UNITS
from recipes.search.filters import Filters
from recipes.search.finding import Found, extended
from recipes.search.ranking import Cursor
from recipes.search.reading import View, with_view


@dataclass(frozen=True, kw_only=True)
class Neighbour(Card):
    distance: float
    figures: dict[str, float] = field(hash=False)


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
    stored = {fields[name]: value * UNITS.get(name, 1) for name, value in targets.items()}
    nearest = nearness.Search(view, stored, filters, size + 1, after).nearest()
    ids, following = ranking.page(view, list(nearest), "closest", size, after)
    found = {
        place.id: (place.tier, dict(zip(fields, row, strict=True)))
        for place, row in nearest.items()
    }
    results = [_explained(card, *found[card.id]) for card in cards(ids, filters.restrictions)]
    totals = counts.totals(view, nearness.comparable(stored), filters) if counted else None
    return Found(results, following, view.complete, totals)


def _explained(card: Card, distance: int, stored: Mapping[str, float]) -> Neighbour:
    figures = {name: value / UNITS.get(name, 1) for name, value in stored.items()}
    reason = ", ".join(
        duration(value) if name == "minutes" else f"{value:.0f} {ATTRIBUTES[name].unit}"
        for name, value in figures.items()
    )
    return extended(
        card, Neighbour, reason=reason, distance=distance / nearness.FINE, figures=figures
    )
