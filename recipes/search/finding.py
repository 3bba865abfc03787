"""Searching and browsing the catalogue."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, Generic, TypeVar

from django.db.models import Count, Sum

from recipes import bulk, cards
from recipes.models import Recipe
from recipes.parsing.cuisines import CUISINES, lineage
from recipes.restrictions import Restrictions
from recipes.search import counts, matching, ranking, sorts
from recipes.search.clauses import EVERYTHING
from recipes.search.filters import Filters
from recipes.search.ranking import Band, Cursor
from recipes.search.reading import View, with_view

T = TypeVar("T")

# Recipes. An index this large beats sorting the whole table, even while it is catching up.
_LARGE = 50_000


@dataclass(frozen=True)
class Found(Generic[T]):
    """A page of recipes."""

    results: list[T]
    cursor: str | None  # of the next page
    complete: bool  # false while the index lacks much of the catalogue
    totals: counts.Totals | None  # if asked for


@dataclass(frozen=True)
class Searched(Found[cards.Card]):
    respelt: str | None  # the spelling that was searched for as well
    loose: bool  # no recipe has every word, so these lack one
    facets: counts.Facets | None


def extended(card: cards.Card, kind: Callable[..., T], **more: Any) -> T:
    """The card as one of a subclass."""
    return kind(**{field.name: getattr(card, field.name) for field in fields(card)} | more)


@with_view
def search(
    view: View,
    text: str,
    filters: Filters,
    *,
    sort: str = "relevance",
    size: int,
    cursor: str = "",
    counted: bool = False,
    facets: bool = False,
) -> Searched:
    after = Cursor.parse(cursor, sort)
    match = view.remember(("match", text), lambda: matching.match(view, text))
    key = "popular" if sort == "relevance" else sort
    tiers = match.tiers() if sort == "relevance" else [[Band(match.query())]]
    places = ranking.places(view, tiers, filters, key, size + 1, after)
    ids, following = ranking.page(view, places, sort, size, after)

    def remembered(how: Callable[..., T]) -> T:
        return view.remember((how, match, filters), lambda: how(view, match.query(), filters))

    totals, choices = None, None
    if facets:
        totals, choices = remembered(counts.with_facets)
    elif counted:
        totals = remembered(counts.totals)
    return Searched(
        cards.cards(ids, filters.restrictions),
        following,
        view.complete,
        totals,
        respelt=" ".join(match.respelt) or None,
        loose=match.loose,
        facets=choices,
    )


def popular(
    restrictions: Restrictions, limit: int, *, cuisine: str = "", max_minutes: int | None = None
) -> list[int]:
    """Ids of the best-liked recipes that are allowed. Ties keep one shuffled order."""
    filters = Filters(restrictions, cuisine=(cuisine,) if cuisine else (), max_minutes=max_minutes)
    if limit < 1:
        return []
    ids = _popular_in_index(filters, limit)
    return _popular_in_database(filters, limit) if ids is None else list(ids)


@with_view
def _popular_in_index(view: View, filters: Filters, limit: int) -> list[int] | None:
    def find() -> list[int]:
        places = ranking.places(view, [[Band(EVERYTHING)]], filters, "popular", limit)
        return [place.id for place in places]

    return view.remember(("popular", filters, limit), find) if _will_do(view) else None


def _will_do(view: View) -> bool:
    return view.complete or view.searcher.num_docs >= _LARGE


def _popular_in_database(filters: Filters, limit: int) -> list[int]:
    recipes = Recipe.objects.filter(listed=True)
    for region in filters.cuisine:
        recipes = recipes.filter(
            cuisine__in={region, *(c for c in CUISINES if region in lineage(c))}
        )
    if filters.max_minutes is not None:
        recipes = recipes.filter(minutes__lte=filters.max_minutes)
    ranked = recipes.order_by(*sorts.popular_in_sql()).values_list("pk", flat=True)
    found: list[int] = []
    for batch in bulk.batched(ranked if filters.restrictions.hidden else ranked[:limit], 1000):
        allowed = cards.allowed(batch, filters.restrictions)
        found += [pk for pk in batch if pk in allowed]
        if len(found) >= limit:
            break
    return found[:limit]


@with_view
def cuisine_counts(view: View) -> dict[str, int]:
    """Listed recipes by cuisine, largest first. A region's count includes its cuisines."""
    if _will_do(view):
        return dict(view.remember("cuisines", lambda: counts.cuisines(view)))
    listed = Recipe.objects.filter(listed=True)
    return counts.with_regions(listed.values_list("cuisine").annotate(Count("pk")))


@with_view
def sizes(view: View) -> tuple[int, int]:
    """How many recipes are listed, and how many reviews they show."""
    if view.complete:  # PostgreSQL takes a quarter of a second to count a large site
        return view.count(EVERYTHING), view.total("reviews")
    found = Recipe.objects.filter(listed=True).aggregate(
        recipes=Count("pk"), reviews=Sum("review_count", default=0)
    )
    return found["recipes"], found["reviews"]
