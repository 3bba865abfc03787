"""The tables of foods.toml."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from recipes.parsing.foods import Vocabulary
from recipes.parsing.foods.food import listed

TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
PRODUCE, BUTCHER, CHILLED = "Fruit and vegetables", "Meat and fish", "Dairy, eggs and chilled"
CANS, SPICES, BAKING = "Cans and jars", "Herbs and spices", "Baking, nuts and snacks"
FROZEN, OTHER = "Frozen", "Other"
AISLES = [*TABLES["aisles"], OTHER]


def names(key: str) -> frozenset[str]:
    return frozenset(listed(TABLES[key]))


def headings(table: str) -> dict[str, str]:
    """Each name in a table, with the heading that it stands under."""
    return {name: heading for heading, text in TABLES[table].items() for name in listed(text)}


_AISLES, _BASES = headings("aisles"), headings("bases")


@lru_cache(maxsize=1 << 12)
def aisle(food: str, known: Vocabulary) -> str:
    return _narrowest(_AISLES, food, known) or OTHER


def bases(foods: Iterable[str], known: Vocabulary) -> list[str]:
    """What a dish of these foods is built on, its main ingredient first."""
    found = {_base(food, known) for food in foods}
    return [base for base in TABLES["bases"] if base and base in found]


@lru_cache(maxsize=1 << 12)
def _base(food: str, known: Vocabulary) -> str:
    return _narrowest(_BASES, food, known)


def _narrowest(table: Mapping[str, str], food: str, known: Vocabulary) -> str:
    return next((table[kind] for kind in known.lineage(food) if kind in table), "")
