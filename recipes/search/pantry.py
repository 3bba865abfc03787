"""What can I make? Recipes that use the foods at hand, with the fewest missing first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.text import get_text_list
from tantivy import Query

from recipes import vocabulary
from recipes.cards import Card, cards
from recipes.models import Recipe
from recipes.search import counts, needs, ranking
from recipes.search.clauses import all_of, at_least, term, with_ids
from recipes.search.documents import COUNTED, MOST_NEEDS
from recipes.search.filters import Filters
from recipes.search.finding import Found, extended
from recipes.search.ranking import Band, Cursor
from recipes.search.reading import View, with_view

_NO_FOOD = "kitchen supply"  # foil and skewers are assumed too, but that goes without saying
LEADERS = 500

# By how many foods a recipe needs in all, a query for each food at hand that some such needs.
AtHand = dict[int, list[Query]]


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
    have: Sequence[str],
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
    met = needs.met_by(have, foods)
    at_hand = _by_total(view, met)
    tiers = _tiers(view, at_hand, filters, max_missing)
    places = ranking.places(view, tiers, filters, "popular", size + 1, after)
    ids, following = ranking.page(view, places, "pantry", size, after)
    rows = {
        row["id"]: row for row in Recipe.objects.filter(pk__in=ids).values("id", *needs.COLUMNS)
    }
    results = [
        _explained(card, needs.of(rows[card.id], foods), met)
        for card in cards([pk for pk in ids if pk in rows], filters.restrictions)
    ]
    totals = counts.totals(view, _any_tier(at_hand, max_missing), filters) if counted else None
    staples = sorted(name for name, food in foods.foods.items() if food.staple and name != _NO_FOOD)
    unrecognised = [text for text in have if not foods.read(text).known]
    return Stocked(results, following, view.complete, totals, staples, unrecognised)


def _by_total(view: View, met: set[str]) -> AtHand:
    at_hand: AtHand = defaultdict(list)
    for need in met:
        for found, _ in view.searcher.terms_with_prefix("needs", need + COUNTED):
            at_hand[int(found.rpartition(COUNTED)[2])].append(term("needs", found))
    return at_hand


def _tiers(view: View, at_hand: AtHand, filters: Filters, max_missing: int) -> Iterator[list[Band]]:
    """One for each number missing and number used. Most are empty, or settled by the leaders."""
    leaders, unsure = _leaders(view, at_hand, filters)
    for missing in range(max_missing + 1):
        for used in range(MOST_NEEDS - missing, 0, -1):
            score, options = used * worth(missing + used), at_hand.get(missing + used, [])
            if score > unsure or len(options) < used:
                yield [Band(with_ids(leaders[score]))] if score in leaders else []
            else:
                more = [at_least(used + 1, options)] if missing else []
                yield [Band(all_of(at_least(used, options), but_not=more))]


def _leaders(view: View, at_hand: AtHand, filters: Filters) -> tuple[dict[float, list[int]], float]:
    """The recipes with the largest share of their foods at hand, by score; and the score cut off.

    One pass finds them in the time that a few tiers' own queries would take.
    """
    points = [Query.const_score_query(q, worth(total)) for total in at_hand for q in at_hand[total]]
    hits = view.best(filters.narrow(at_least(1, points)), LEADERS)
    scores = [min(score, MOST_NEEDS * worth(MOST_NEEDS)) for score, _ in hits]  # longer lists too
    leaders = defaultdict(list)
    for score, pk in zip(scores, view.values("id", hits), strict=True):
        leaders[score].append(pk)
    return leaders, scores[-1] if len(hits) == LEADERS else 0


def worth(total: int) -> int:
    """Of one food among so many. Its multiples are exact as floats, and no other total's."""
    return 2**22 // total + total


def _any_tier(at_hand: AtHand, max_missing: int) -> Query:
    return at_least(1, (at_least(max(1, n - max_missing), at_hand[n]) for n in at_hand))


def _explained(card: Card, wanted: list[str], met: set[str]) -> Makeable:
    missing = tuple(need for need in wanted if need not in met)
    reason = f"Missing {get_text_list(list(missing), 'and')}" if missing else "You have everything"
    uses = tuple(need for need in wanted if need in met)
    return extended(card, Makeable, reason=reason, uses=uses, missing=missing)
