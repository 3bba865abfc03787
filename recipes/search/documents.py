"""What the index holds about each recipe."""

import zlib
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from tantivy import Schema, SchemaBuilder

from recipes.marks import CONTAINS, MAY_CONTAIN, UNKNOWN
from recipes.models.catalogue import is_plausible
from recipes.parsing.cuisines import cuisine_name, lineage
from recipes.parsing.durations import QUICK_MINUTES
from recipes.parsing.foods import TRAITS, Vocabulary
from recipes.parsing.foods.food import listed
from recipes.parsing.meals import MEALS
from recipes.search import choices, figures, needs, sorts
from recipes.search.terms import as_written, dish, name, terms

COLUMNS = (
    *("id", "title", "cuisine", "meal", "category", "tags", "description", "nutrition"),
    *("minutes", "estimated_minutes", "rating_count", "rating_mean", "published", "added"),
    "review_count",
    *needs.COLUMNS,
)
ABSENT = -1  # for an unknown number: columns with gaps are scanned ten times more slowly
SAMPLES = (4, 16, 64, 256, 1024)  # each holds one recipe in so many
MOST_NEEDS = 40  # a longer list of ingredients ranks as if it were this long
COUNTED = "\t"  # which no food's name has
# A document lists those of these that it lacks. Documents are stored in order of which they have,
# the most avoided first, so a search under restrictions skips long runs of them unread.
TRAIT_MARKS = (
    UNKNOWN,
    *(p + trait for trait in dict.fromkeys(("meat", *TRAITS)) for p in (CONTAINS, MAY_CONTAIN)),
)
STORED_BY = "traits"
# Raise the number with any change to what is indexed, here or in the modules that say how.
FORMAT = zlib.crc32(f"8 {TRAIT_MARKS} {[*choices.DIETS]}".encode())
_TOO_BROAD = frozenset(
    listed("alcohol, citrus, fruit, grain, herb, meat, poultry, sauce, seasoning, spice, vegetable")
)


def _schema() -> Schema:
    schema = SchemaBuilder()
    schema.add_integer_field("id", indexed=True, fast=True)
    schema.add_text_field("title", tokenizer_name="whitespace")
    for field in ("text", "lacks", "cells"):
        schema.add_text_field(field, tokenizer_name="whitespace", index_option="basic")
    for field in ("name", "dish", "marks", "needs", "regions", "foods", "sample"):
        schema.add_text_field(field, tokenizer_name="raw", index_option="basic")
    for field in ("cuisine", "meal", "notable"):
        schema.add_text_field(field, tokenizer_name="raw", index_option="basic", fast=True)
    for field in ("minutes", "likely_minutes", "ingredients", "stars", *figures.NUTRIENTS):
        schema.add_integer_field(field, fast=True)
    for field in ("reviews", STORED_BY, *sorts.KEYS):
        schema.add_integer_field(field, fast=True)
    for field in ("steps", "diets", "lenient_diets"):  # small unsigned numbers tally fastest
        schema.add_unsigned_field(field, fast=True)
    schema.add_integer_field("moved", indexed=True)  # these two: see recipes.search.history
    schema.add_text_field("past", stored=True, tokenizer_name="raw", index_option="basic")
    return schema.build()


SCHEMA = _schema()


def document(row: Mapping[str, Any], vocabulary: Vocabulary) -> dict[str, Any]:
    """`row` has the COLUMNS of a recipe."""
    title = terms(row["title"])
    # As written too, so that someone typing "auberg" is offered aubergines.
    titles = list(dict.fromkeys((" ".join(title), " ".join(as_written(row["title"])))))
    foods = {kind for food in row["foods"] for kind in vocabulary.lineage(food)}
    regions = lineage(row["cuisine"]) if row["cuisine"] else ()
    labels = (row["category"], MEALS.get(row["meal"], ""), *map(cuisine_name, regions), *foods)
    found = frozenset(row["marks"])
    wanted = needs.of(row, vocabulary)
    lot = zlib.crc32(row["id"].to_bytes(8))
    nutrition = row["nutrition"] if is_plausible(row["nutrition"]) else {}
    numbers = {
        "minutes": row["minutes"],
        "likely_minutes": row["minutes"] or row["estimated_minutes"],
        "ingredients": len(row["ingredients"]),
        "stars": row["rating_mean"],
        **{nutrient: nutrition.get(nutrient) for nutrient in figures.NUTRIENTS},
    }
    known = {field: figures.stored(field, n) for field, n in numbers.items() if n is not None}
    return {
        "id": row["id"],
        "title": titles,
        "name": name(title),
        "dish": dish(row["title"]),
        "text": [
            *titles,
            *map(_label, (*labels, *row["tags"])),
            *_virtues(row, found),
            " ".join(terms(" ".join((*row["ingredients"], row["description"])))),
        ],
        "marks": list(found.difference(TRAIT_MARKS)),
        **_traits(found.intersection(TRAIT_MARKS)),
        # With the total in the term, k matching terms mean that total - k foods are missing.
        "needs": [f"{need}{COUNTED}{min(len(wanted), MOST_NEEDS)}" for need in wanted],
        "foods": list(foods),
        "notable": [f for f in foods - _TOO_BROAD if not needs.is_staple(f, vocabulary)],
        "regions": regions,
        "sample": [str(rate) for rate in SAMPLES if lot % rate == 0],
        "cuisine": row["cuisine"],
        "meal": row["meal"],
        "reviews": row["review_count"],
        "steps": choices.step_bits(numbers),
        "cells": " ".join(figures.cell(*each) for each in known.items() if each[0] != "stars"),
        **dict.fromkeys(numbers, ABSENT) | known,
        **sorts.keys(row),
    }


@lru_cache(maxsize=1 << 13)
def _traits(found: frozenset[str]) -> dict[str, Any]:
    return {
        "lacks": " ".join(mark for mark in TRAIT_MARKS if mark not in found),
        STORED_BY: sum(1 << bit for bit, mark in enumerate(TRAIT_MARKS[::-1]) if mark in found),
        "diets": choices.diet_bits(found, show_uncertain=False),
        "lenient_diets": choices.diet_bits(found, show_uncertain=True),
    }


def _virtues(row: Mapping[str, Any], found: frozenset[str]) -> list[str]:
    """Words that people search by and recipes leave unsaid, as in "quick vegan dinner"."""
    holds = {
        "quick": row["minutes"] is not None and row["minutes"] <= QUICK_MINUTES,
        "dinner supper": row["meal"] == "main",
        **{
            diet: choices.DIETS[diet].concerns.isdisjoint(found) for diet in ("vegan", "vegetarian")
        },
    }
    return [words for words, true in holds.items() if true]


@lru_cache(maxsize=1 << 13)
def _label(text: str) -> str:
    return " ".join(terms(text))
