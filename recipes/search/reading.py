"""The index as a request sees it."""

import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from tantivy import DocAddress, Index, Query, Searcher

from recipes.search import follower, index, store
from recipes.search.clauses import EVERYTHING
from recipes.search.documents import SCHEMA
from recipes.search.store import State

P = ParamSpec("P")
T = TypeVar("T")
Hits = Sequence[tuple[float, DocAddress]]

_WAIT_FOR_FIRST_STEP = 2.0  # seconds
_REMEMBERED = 500
_ALL_VALUES = 10_000


@dataclass(frozen=True)
class View:
    """One version of the index."""

    state: State | None
    complete: bool  # false while it is being built, or is far behind an import
    searcher: Searcher
    memory: dict[Hashable, Any] = field(default_factory=dict)

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """A cache that ends with this version."""
        if (value := self.memory.get(key)) is None:
            if len(self.memory) >= _REMEMBERED:
                self.memory.clear()
            value = self.memory[key] = compute()
        return value

    @property
    def revision(self) -> int:
        return self.state.revision if self.state else 0

    def count(self, query: Query) -> int:
        if query is EVERYTHING:
            return self.searcher.num_docs
        # A search counts one recipe at a time; a tally takes them in blocks.
        return sum(self.tallies(query, ["meal"])["meal"].values())

    def tallies(
        self, query: Query, fields: Iterable[str], most: int = _ALL_VALUES
    ) -> dict[str, dict[Any, int]]:
        """For each field, how many matches have each of its commonest values."""
        sizes = {"size": most, "segment_size": _ALL_VALUES}
        wanted = {name: {"terms": {"field": name, **sizes}} for name in fields}
        return {
            name: {bucket["key"]: bucket["doc_count"] for bucket in answer["buckets"]}
            for name, answer in self.searcher.aggregate(query, wanted).items()
        }

    def total(self, name: str) -> int:
        answer = self.searcher.aggregate(EVERYTHING, {name: {"sum": {"field": name}}})
        return round(answer[name]["value"] or 0)

    def top(self, query: Query, sort: str, limit: int) -> list[tuple[int, DocAddress]]:
        """The highest keys."""
        return self.searcher.search(query, limit, count=False, order_by_field=sort).hits

    def best(self, query: Query, limit: int) -> list[tuple[float, DocAddress]]:
        """The highest scores."""
        return self.searcher.search(query, limit, count=False).hits

    def values(self, name: str, hits: Hits) -> list[Any]:
        return self.searcher.fast_field_values(name, [address for _, address in hits])


def with_view(function: Callable[Concatenate[View, P], T]) -> Callable[P, T]:
    """Supplies the first argument. If the index proves damaged, tries again with a new one."""

    @wraps(function)
    def supplied(*args: P.args, **kwargs: P.kwargs) -> T:
        state, complete = _latest()
        try:
            return function(_view(state, complete), *args, **kwargs)
        except BaseException as error:
            if not (state and store.may_be_damage(error) and store.discard_if_damaged(state)):
                raise
        return function(_view(*_latest()), *args, **kwargs)

    return supplied


def _latest() -> tuple[State | None, bool]:
    state, catalogue = store.load()
    if not (state and state.has(catalogue.revision)):
        follower.stand_in()
        deadline = time.monotonic() + _WAIT_FOR_FIRST_STEP
        while not (state := store.load()[0]) and time.monotonic() < deadline:
            time.sleep(0.05)
    return state, bool(state and state.has(catalogue.revision - index.FIRST_STEP))


@lru_cache(maxsize=1)
def _view(state: State | None, complete: bool) -> View:
    opened = _opened(state.folder) if state else Index(SCHEMA)
    opened.reload()
    return View(state, complete, opened.searcher())


# Kept from one version to the next, or each rating would have every file mapped and paged in anew.
_opened = lru_cache(maxsize=1)(store.open_index)
