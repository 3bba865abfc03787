"""What can I make? Recipes that use the foods at hand, with the fewest missing first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.text import get_text_list
from tantivy import Query

from recipes import vocabulary
from recipes.cards import Card, cards
from recipes.models import Recipe
from recipes.search import counts, needs, ranking
from recipes.search.clauses import all_of, any_term, at_least, term, with_ids
from recipes.search.documents import MOST_NEEDS, need_term
from recipes.search.filters import Filters
from recipes.search.finding import Found, extended
from recipes.search.ranking import Band, Cursor
from recipes.search.reading import View, with_view

_NO_FOOD = "kitchen supply"  # foil and skewers are assumed too, but that goes without saying
LEADERS = 200  # of the recipes that need as many foods, those that use the most at hand


@dataclass(frozen=True, kw_only=True)
class Makeable(Card):
    uses: tuple[str, ...]
    missing: tuple[str, ...]


@dataclass(frozen=True)
class Stocked(Found[Makeable]):
    staples: list[str]
    unrecognised: list[str]  # of the foods at hand


@with_view
def search(
    view: View,
    at_hand: Sequence[str],
    filters: Filters,
    *,
    max_missing: int = MOST_NEEDS,
    size: int,
    cursor: str = "",
    counted: bool = False,
) -> Stocked:
    """Among recipes that lack as many foods, those that use more come first, then the popular."""
    after = Cursor.parse(cursor, "pantry")
    foods = vocabulary.current()
    met = needs.met_by(at_hand, foods)
    shelves = _Shelves(view, met, filters)
    places = ranking.places(view, shelves.tiers(max_missing), filters, "popular", size + 1, after)
    ids, following = ranking.page(view, places, "pantry", size, after)
    rows = {
        row["id"]: row for row in Recipe.objects.filter(pk__in=ids).values("id", *needs.COLUMNS)
    }
    results = [
        _explained(card, needs.of(rows[card.id], foods), met)
        for card in cards([pk for pk in ids if pk in rows], filters.restrictions)
    ]
    totals = counts.totals(view, shelves.any_tier(max_missing), filters) if counted else None
    staples = sorted(name for name, food in foods.foods.items() if food.staple and name != _NO_FOOD)
    unrecognised = [text for text in at_hand if not foods.read(text).known]
    return Stocked(results, following, view.complete, totals, staples, unrecognised)


class _Shelves:
    """Recipes by how many foods they need in all, and how many of those are at hand."""

    def __init__(self, view: View, met: set[str], filters: Filters) -> None:
        self._view, self._met, self._filters = view, met, filters
        self._leaders: dict[int, list[tuple[int, int]]] = {}

    def tiers(self, max_missing: int) -> Iterator[list[Band]]:
        """One for each number missing and number used. Most are empty."""
        for missing in range(max_missing + 1):
            for used in range(min(len(self._met), MOST_NEEDS - missing), 0, -1):
                yield self._using(used, missing + used)

    def any_tier(self, max_missing: int) -> Query:
        if max_missing == MOST_NEEDS:
            return any_term("needs", self._met)
        totals = range(1, MOST_NEEDS + 1)
        return at_least(1, (at_least(max(1, n - max_missing), self._at_hand(n)) for n in totals))

    def _using(self, used: int, total: int) -> list[Band]:
        if total not in self._leaders:  # one pass settles most tiers, in less than one would take
            self._leaders[total] = self._using_most(total)
        leaders = self._leaders[total]
        if len(leaders) < LEADERS or leaders[-1][0] < used:
            ids = [pk for count, pk in leaders if count == used]
            return [Band(with_ids(ids))] if ids else []
        options = self._at_hand(total)
        more = [at_least(used + 1, options)] if used < total else []
        return [Band(all_of(at_least(used, options), but_not=more))]

    def _using_most(self, total: int) -> list[tuple[int, int]]:
        """How many each uses, and its id."""
        points = [Query.const_score_query(each, 1) for each in self._at_hand(total)]
        query = self._filters.narrow(at_least(1, points))
        hits = self._view.searcher.search(query, LEADERS, count=False).hits
        ids = self._view.values("id", hits)
        return [(round(score), pk) for (score, _), pk in zip(hits, ids, strict=True)]

    def _at_hand(self, total: int) -> list[Query]:
        return [term("needs", need_term(total, need)) for need in self._met]


def _explained(card: Card, wanted: list[str], met: set[str]) -> Makeable:
    missing = tuple(need for need in wanted if need not in met)
    reason = f"Missing {get_text_list(list(missing), 'and')}" if missing else "You have everything"
    uses = tuple(need for need in wanted if need in met)
    return extended(card, Makeable, reason=reason, uses=uses, missing=missing)
