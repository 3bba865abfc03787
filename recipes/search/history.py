"""Where recipes used to stand in each order.

A new rating can carry a recipe across the place that a reader has reached, and it would then be
shown twice or never. So a document keeps its last few sort keys, and later pages rank it as it
stood when the first page was served.
"""

from typing import Any

import msgspec
from tantivy import DocAddress, FieldType, Query, Searcher

from recipes.search.clauses import with_ids
from recipes.search.documents import SCHEMA
from recipes.search.sorts import KEYS

_MOVES_KEPT = 10

Past = list[tuple[int, dict[str, int]]]  # the revision of each move, and the keys before it


def carry_over(searcher: Searcher, documents: dict[int, dict[str, Any]], revision: int) -> None:
    """Adds their pasts to documents, by id, that are about to replace those in the index."""
    if not documents:
        return
    hits = searcher.search(with_ids(documents), len(documents), count=False).hits
    addresses = [address for _, address in hits]
    columns = [searcher.fast_field_values(field, addresses) for field in ("id", *KEYS)]
    for address, pk, *values in zip(addresses, *columns, strict=True):
        document, past = documents[pk], _past(searcher, address)
        if old := {k: key for k, key in zip(KEYS, values, strict=True) if key != document[k]}:
            past = [*past, (revision, old)][-_MOVES_KEPT:]
        if past:
            document |= {"moved": past[-1][0], "past": msgspec.json.encode(past).decode()}


def moved_since(revision: int) -> Query:
    return Query.range_query(
        SCHEMA, "moved", FieldType.Integer, revision + 1, use_inverted_index=True
    )


def key_at(revision: int, sort: str, searcher: Searcher, address: DocAddress, now: int) -> int:
    moves = _past(searcher, address)
    return next((keys[sort] for moved, keys in moves if moved > revision and sort in keys), now)


def _past(searcher: Searcher, address: DocAddress) -> Past:
    return msgspec.json.decode(searcher.doc(address).get_first("past") or "[]", type=Past)
