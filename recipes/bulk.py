"""Writing many rows at once, without building a model instance for each."""

import gc
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any, TypeVar

import msgspec
from django.db import connection, models, transaction

T = TypeVar("T")

# A batch is many small objects and no cycles, which the collector would search again and again.
ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000
SQLITE_PARAMETERS = 999  # the most in a statement
SQLITE_CACHE_KB = 200_000  # holds the reviews' indexes, which are written in no order


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def as_json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def insert(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """Values must be as the database takes them: JSON encoded, and times adapted."""
    target = _target(model, columns)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(
                f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})", list(rows)
            )


def insert_new(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """As `insert`, leaving out rows that a unique constraint says are there already."""
    target, gaps = _target(model, columns), f"({', '.join(['%s'] * len(columns))})"
    with connection.cursor() as cursor:
        for batch in batched(rows, SQLITE_PARAMETERS // len(columns)):
            values = ", ".join([gaps] * len(batch))
            sql = f"INSERT INTO {target} VALUES {values} ON CONFLICT DO NOTHING"
            cursor.execute(sql, list(chain(*batch)))


def _target(model: type[models.Model], columns: Sequence[str]) -> str:
    quote = connection.ops.quote_name
    return f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"


def update(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """Each row is its values, as for `insert`, and then its id."""
    quote = connection.ops.quote_name
    assignments = ", ".join(f"{quote(column)} = %s" for column in columns)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {quote(model._meta.db_table)} SET {assignments} WHERE id = %s", list(rows)
        )


def find(
    model: type[models.Model],
    columns: Sequence[str],
    unique: Sequence[str],
    keys: Sequence[Sequence[str | int]],
) -> list[Any]:
    """The rows whose `unique` columns hold one of the keys, with values as the database gives them.

    Each key is one probe of that index. Given `IN`, PostgreSQL would choose by its statistics,
    which during a load describe an empty table, and so read every row for every batch.
    """
    if not keys:
        return []
    quote = connection.ops.quote_name
    table = quote(model._meta.db_table)
    wanted = ", ".join(f"found.{quote(column)}" for column in columns)
    if connection.vendor == "postgresql":
        types = ("text" if isinstance(value, str) else "bigint" for value in keys[0])
        values = [f"(sought ->> {index})::{kind}" for index, kind in enumerate(types)]
        sql = (
            f"SELECT {wanted} FROM jsonb_array_elements(%s::jsonb) AS sought,"
            f" LATERAL (SELECT * FROM {table} WHERE {{}} LIMIT 1) AS found"
        )
    else:
        values = [f"json_extract(sought.value, '$[{index}]')" for index in range(len(unique))]
        sql = f"SELECT {wanted} FROM json_each(%s) AS sought CROSS JOIN {table} AS found ON {{}}"
    matches = " AND ".join(map("{} = {}".format, map(quote, unique), values))
    with connection.cursor() as cursor:
        cursor.execute(sql.format(matches), [as_json(keys)])
        return cursor.fetchall()


@contextmanager
def tuned() -> Iterator[None]:
    """Settings under which this process writes many rows faster."""
    thresholds = gc.get_threshold()
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA cache_size = -{SQLITE_CACHE_KB}")
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


class Turns:
    """Transactions for a long job, which leave gaps for members' writes.

    SQLite has one writer and no queue: those waiting try again every 100 ms, so a job that
    relocks at once would starve them.
    """

    GAP, AT_LEAST_EVERY = 0.11, 1.0

    def __init__(self) -> None:
        self._released = self._last_gap = time.monotonic()

    @contextmanager
    def take(self) -> Iterator[None]:
        now = time.monotonic()
        idle = now - self._released
        if idle >= self.GAP or now - self._last_gap >= self.AT_LEAST_EVERY:
            if connection.vendor == "sqlite":
                time.sleep(max(0, self.GAP - idle))
            self._last_gap = time.monotonic()
        with transaction.atomic():
            yield
        self._released = time.monotonic()


def refresh_statistics() -> None:
    """After a large load, PostgreSQL would plan for the small tables that it last measured."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
