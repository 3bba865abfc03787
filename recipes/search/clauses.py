"""Tantivy's queries, briefly. They are built from terms, so nothing typed is ever syntax."""

from collections.abc import Iterable

from tantivy import FieldType, Occur, Query

from recipes.search.documents import ABSENT, SCHEMA, TRAIT_MARKS

EVERYTHING, NOTHING = Query.all_query(), Query.empty_query()


def term(field: str, value: str) -> Query:
    return Query.term_query(SCHEMA, field, value, index_option="basic")


def any_term(field: str, values: Iterable[str]) -> Query:
    return at_least(1, [term(field, value) for value in values])


def with_ids(ids: Iterable[int]) -> Query:
    return Query.term_set_query(SCHEMA, "id", list(ids))


def without_marks(query: Query, marks: frozenset[str]) -> Query:
    """A clause for each food is looked up only at the matches. Their union would be read whole."""
    lacking = [unscored(term("lacks", mark)) for mark in TRAIT_MARKS if mark in marks]
    foods = [term("marks", mark) for mark in marks.difference(TRAIT_MARKS)]
    return all_of(query, *lacking, but_not=foods)


def unscored(query: Query) -> Query:
    return Query.const_score_query(query, 0)


def at_least(count: int, queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries], count)


def all_of(*queries: Query, but_not: Iterable[Query] = ()) -> Query:
    required = [query for query in queries if query is not EVERYTHING] or [EVERYTHING]
    refused = [(Occur.MustNot, query) for query in but_not]
    if len(required) == 1 and not refused:
        return required[0]
    return Query.boolean_query([(Occur.Must, query) for query in required] + refused)


def between(field: str, low: int | None, high: int | None) -> Query:
    """Both ends count. A recipe whose value is unknown never matches."""
    return Query.range_query(SCHEMA, field, FieldType.Integer, max(low or 0, ABSENT + 1), high)
