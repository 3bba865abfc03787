"""Keeping this host's index up with the database.

The work is done in steps, each committed and visible at once. So any process can take the next
step, a crash loses only one, and a build serves what it has while it runs.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from django.db.models import QuerySet
from msgspec.structs import replace
from tantivy import Index, IndexWriter

from recipes import bulk, changes, vocabulary
from recipes.models import Catalogue, Recipe
from recipes.search import history, store
from recipes.search.clauses import between, with_ids
from recipes.search.documents import COLUMNS, document
from recipes.search.store import State

STEP, FIRST_STEP = 20_000, 4000  # recipes; readers wait for a build's first step
_READ = 2000  # rows in memory at a time
_HEAP = 100_000_000


def catch_up() -> None:
    """Returns when the index is sound and has every change committed before the call."""
    state, catalogue = store.load()
    if state:
        store.discard_if_damaged(state)
    while not advance().has(min(catalogue.revision, Catalogue.current().revision)):
        pass


def advance(size: int = STEP, *, patience: float = -1) -> State:
    """Takes one step, if one is due. Raises filelock.Timeout after `patience` seconds in line."""
    with store.lock("writer").acquire(timeout=patience):
        state, catalogue = store.load()
        if state and state.has(catalogue.revision):
            return state
        if not state:
            state, size = store.create(catalogue), min(size, FIRST_STEP)
        try:
            state = _step(state, size)
        except BaseException as error:
            if not (store.may_be_damage(error) and store.discard_if_damaged(state)):
                raise
            state = _step(store.create(catalogue), min(size, FIRST_STEP))
        store.save(state)
        return state


def _step(state: State, size: int) -> State:
    index = store.open_index(state.folder)
    with _writing(index) as writer:
        if state.scanned is None:
            return replace(state, revision=_apply_changes(index, writer, state.revision, size))
        return replace(state, scanned=_scan(writer, state.scanned, size))


@contextmanager
def _writing(index: Index) -> Iterator[IndexWriter]:
    writer = index.writer(_HEAP, num_threads=1)
    try:
        yield writer
        writer.commit()
    finally:
        writer.wait_merging_threads()  # which also gives up tantivy's own lock


def _scan(writer: IndexWriter, after: int, size: int) -> int | None:
    """Indexes the next recipes by id. Returns the last id, or None if there are no more."""
    writer.delete_documents_by_query(between("id", after + 1, None))  # left by a crash
    for done in range(0, size, _READ):
        wanted = min(_READ, size - done)
        found = _documents(Recipe.objects.filter(pk__gt=after).order_by("pk"), wanted)
        _add(writer, found.values())
        if len(found) < wanted:
            return None
        after = max(found)
    return after


def _apply_changes(index: Index, writer: IndexWriter, revision: int, size: int) -> int:
    """Returns the revision reached."""
    latest = Catalogue.current().revision
    pending = changes.since(revision, size)
    for batch in bulk.batched(pending, _READ):
        ids, revision = [pk for _, pk in batch], batch[-1][0]
        found = _documents(Recipe.objects.filter(pk__in=ids), len(ids))
        history.carry_over(index.searcher(), found, revision)
        writer.delete_documents_by_query(with_ids(ids))
        _add(writer, found.values())
    return revision if len(pending) == size else max(revision, latest)


def _documents(recipes: QuerySet[Recipe], limit: int) -> dict[int, dict[str, Any]]:
    foods = vocabulary.current()
    rows = recipes.filter(listed=True).values(*COLUMNS)[:limit]
    return {row["id"]: document(row, foods) for row in rows}


def _add(writer: IndexWriter, documents: Iterable[dict[str, Any]]) -> None:
    for each in documents:
        writer.add_json(msgspec.json.encode(each).decode())
