"""Pages of ranked recipes, each starting from where the last one ended.

A ranking is a series of tiers. Within a tier recipes go by their sort key, plus the lift of the
band that they fall in. No recipe may be in two bands.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tantivy import DocAddress, Query

from recipes.search import history
from recipes.search.clauses import EVERYTHING, all_of, between, term
from recipes.search.documents import SAMPLES
from recipes.search.filters import Filters
from recipes.search.reading import View

_STRETCHES = (2, 12, 70)  # in recipes of the smallest sample
_MOST_MOVED = 2000  # more than this is an import, and the order of its past is not worth keeping


class BadCursor(Exception):
    pass


class Band(NamedTuple):
    query: Query
    lift: int = 0


@dataclass(frozen=True)
class Cursor:
    """The place of a page's last recipe."""

    order: str
    tier: int
    key: int
    revision: int  # of the index when the first page was served

    def __str__(self) -> str:
        return f"{self.order}.{self.tier:x}.{self.key:x}.{self.revision:x}"

    @classmethod
    def parse(cls, text: str, order: str) -> "Cursor | None":
        if not text:
            return None
        if not re.fullmatch(rf"{order}(\.[0-9a-f]{{1,16}}){{3}}", text):
            raise BadCursor
        numbers = [int(part, 16) for part in text.split(".")[1:]]
        if max(numbers) >> 62:
            raise BadCursor
        return cls(order, *numbers)


class Place(NamedTuple):
    tier: int
    key: int
    id: int


def places(
    view: View,
    tiers: Iterable[Sequence[Band]],
    filters: Filters,
    sort: str,
    limit: int,
    after: Cursor | None = None,
) -> list[Place]:
    since = after.revision if after and _few_moved(view, after.revision) else None
    found: list[Place] = []
    for tier, bands in enumerate(tiers):
        if after and tier < after.tier:
            continue
        wanted, keyed = limit - len(found), []
        for query, lift in bands:
            below = after.key - lift if after and tier == after.tier else None
            hits = _below(view, query, filters, sort, wanted, below, since)
            keyed += [(key + lift, pk) for key, pk in hits]
        found += [Place(tier, *each) for each in sorted(keyed, reverse=True)[:wanted]]
        if len(found) == limit:
            break
    return found


def page(
    view: View, found: list[Place], order: str, size: int, after: Cursor | None
) -> tuple[list[int], str | None]:
    """Ids and the next cursor, from up to one place more than a page holds."""
    ids = [place.id for place in found[:size]]
    if len(found) <= size:
        return ids, None
    tier, key, _ = found[size - 1]
    return ids, str(Cursor(order, tier, key, after.revision if after else view.revision))


def _few_moved(view: View, revision: int) -> bool:
    if revision >= view.revision:
        return False
    return 0 < view.count(history.moved_since(revision)) <= _MOST_MOVED


def _below(
    view: View,
    query: Query,
    filters: Filters,
    sort: str,
    limit: int,
    below: int | None,
    since: int | None,
) -> list[tuple[int, int]]:
    """Keys and ids. Recipes that have moved `since` a revision have the keys that they had then."""
    moved = [] if since is None else [history.moved_since(since)]
    ceiling = None if below is None else below - 1
    for floor in [*(_floors(view, sort, ceiling) if query is EVERYTHING else ()), None]:
        stretch = EVERYTHING if floor is ceiling is None else between(sort, floor, ceiling)
        rest = filters.narrow(all_of(query, stretch, but_not=moved))
        hits = view.top(rest, sort, limit)
        if len(hits) == limit:
            break
    if since is not None:
        for now, address in view.top(filters.narrow(all_of(*moved, query)), sort, _MOST_MOVED):
            then = history.key_at(since, sort, view.searcher, address, now)
            if below is None or then < below:
                hits.append((then, address))
    return _with_ids(view, hits)


def _floors(view: View, sort: str, ceiling: int | None) -> list[int]:
    """Keys a little below the ceiling, and then further, as a sample of recipes has them.

    Tantivy visits every match to find the top few, so a list of everything goes by stretches.
    """
    rate = str(SAMPLES[-1])
    size = 1 + view.searcher.doc_freq("sample", rate)
    keys = view.remember(sort, lambda: [k for k, _ in view.top(term("sample", rate), sort, size)])
    ahead = [key for key in keys if ceiling is None or key <= ceiling]
    return [ahead[place] for place in _STRETCHES if place < len(ahead)]


def _with_ids(view: View, hits: list[tuple[int, DocAddress]]) -> list[tuple[int, int]]:
    return [(key, pk) for (key, _), pk in zip(hits, view.values("id", hits), strict=True)]
