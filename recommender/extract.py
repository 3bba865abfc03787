"""From the database to the arrays that the core takes."""

import hashlib
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from django.db.models import F, FloatField, Func, QuerySet
from django.db.models.functions import Coalesce

from recipes import bulk, marks
from recipes.models import Recipe, Review
from recipes.models.catalogue import is_plausible
from recommender.core.data import Catalogue, Ratings

CHUNK = 10_000


class Epoch(Func):
    """Seconds since 1970. Building a million datetimes would cost more than reading the rows."""

    output_field = FloatField()
    template = "CAST(EXTRACT(EPOCH FROM %(expressions)s) AS double precision)"

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        template = "(julianday(%(expressions)s) - 2440587.5) * 86400"
        return self.as_sql(compiler, connection, template=template)


def member_code(pk: Any) -> Any:
    """Members and imported reviewers share no ids, so each gets half of the codes."""
    return pk * 2 + 1


def reviewer_code(pk: Any) -> Any:
    return pk * 2


@lru_cache(maxsize=100_000)
def author_code(source: str, author: str) -> int:
    digest = hashlib.blake2b(f"{source}\n{author}".encode(), digest_size=7).digest()
    return int.from_bytes(digest) if author else -1


def calories(nutrition: dict[str, float]) -> float | None:
    return nutrition.get("calories") if is_plausible(nutrition) else None


def listed() -> QuerySet[Recipe]:
    return Recipe.objects.filter(listed=True)


def catalogue(recipes: QuerySet[Recipe], tags: Mapping[int, str] | None = None) -> Catalogue:
    """`tags` are predicted cuisines that are not stored yet."""
    tags = tags or {}
    names = ("pk", "title", "foods", "cuisine", "meal", "minutes", "nutrition", "marks")
    rows = recipes.order_by("pk").values(
        *names, "source", "author_id", "author", moment=Epoch("published")
    )
    column: dict[str, list[Any]] = defaultdict(list)
    for row in rows.iterator(CHUNK):
        column["ids"].append(row["pk"])
        column["titles"].append(row["title"])
        column["foods"].append(tuple(map(sys.intern, row["foods"])))
        column["cuisines"].append(sys.intern(tags.get(row["pk"], row["cuisine"])))
        column["meals"].append(sys.intern(row["meal"]))
        column["minutes"].append(row["minutes"])
        column["calories"].append(calories(row["nutrition"]))
        column["authors"].append(author_code(row["source"], row["author_id"] or row["author"]))
        column["published"].append(row["moment"])
        column["contents"].append(marks.as_bits(row["marks"]))
    return Catalogue(
        ids=np.array(column["ids"], np.int64),
        titles=column["titles"],
        foods=column["foods"],
        cuisines=column["cuisines"],
        meals=column["meals"],
        minutes=np.array(column["minutes"], float),
        calories=np.array(column["calories"], float),
        authors=np.array(column["authors"], np.int64),
        published=np.array(column["published"], float),
        contents=np.array(column["contents"], np.int64),
    )


def ratings() -> Ratings:
    """Undated reviews count as the oldest, in the order in which they were imported."""
    rows = Review.objects.filter(hidden=None).values_list(
        "pk",
        Coalesce(member_code(F("member")), reviewer_code(F("reviewer"))),
        "recipe",
        Coalesce("rating", 0),
        Coalesce(Epoch("written"), 0.0),
    )
    kinds = [("id", "i8"), ("people", "i8"), ("recipes", "i8"), ("stars", "i1"), ("times", "f8")]
    table = np.fromiter(rows.iterator(CHUNK), kinds)
    order = np.lexsort((table["id"], table["times"]))
    return Ratings(**{name: table[name][order] for name, _ in kinds[1:]})


def fingerprint(*tables: QuerySet[Any, Any]) -> np.ndarray:
    """Changes when any of the rows do, so that a model whose labels stand is not fitted again."""
    digest = hashlib.blake2b(digest_size=16)
    for rows in tables:
        for batch in bulk.batched(rows.order_by("pk").iterator(CHUNK), CHUNK):
            digest.update(bulk.as_json(batch).encode())
    return np.array([digest.hexdigest()])


def sample(recipes: QuerySet[Recipe], size: int) -> Iterator[QuerySet[Recipe]]:
    """At most so many of the recipes, the same ones each time, in batches."""
    ids = np.fromiter(recipes.order_by("pk").values_list("pk", flat=True), np.int64)
    chosen = np.sort(np.random.default_rng(0).permutation(ids)[:size])
    return in_batches(chosen.tolist())


def in_batches(ids: Iterable[int]) -> Iterator[QuerySet[Recipe]]:
    return (Recipe.objects.filter(pk__in=batch).order_by("pk") for batch in bulk.batched(ids, 2000))
