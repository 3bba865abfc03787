"""The figures by which one recipe is near to another, such as its calories and its minutes."""

import math
from typing import NamedTuple


class Attribute(NamedTuple):
    label: str
    unit: str
    maximum: int
    # Distances are between logarithms, so 10% off is as far in minutes as in calories. This is
    # added first, or 1 g of fat would be as far from 2 g as 30 g is from 60 g.
    slack: int


ATTRIBUTES = {
    "calories": Attribute("Calories (kcal)", "kcal", 5000, 50),
    "protein": Attribute("Protein (g)", "g protein", 1000, 5),
    "fat": Attribute("Fat (g)", "g fat", 1000, 5),
    "carbohydrate": Attribute("Carbohydrate (g)", "g carbohydrate", 1000, 5),
    "sugar": Attribute("Sugar (g)", "g sugar", 1000, 5),
    "minutes": Attribute("Minutes", "min", 100_000, 5),
    "ingredients": Attribute("Ingredients", "ingredients", 100, 1),
}
NUTRIENTS = ("calories", "protein", "fat", "carbohydrate", "sugar")
# Numbers are stored as whole multiples of these, which tantivy packs and scans far faster.
UNITS = {"stars": 100, **dict.fromkeys(NUTRIENTS, 100)}
SLACKS = {name: each.slack * UNITS.get(name, 1) for name, each in ATTRIBUTES.items()}
SLACKS["likely_minutes"] = SLACKS["minutes"]
CELL = 1 / 24  # the index has a term for each stretch of an axis that is this long


def stored(field: str, value: float) -> int:
    """Rounded away from passing a filter: 4.499 stars are not 4.5, nor 200.001 kcal 200."""
    exact = value * UNITS.get(field, 1)
    return math.floor(exact + 1e-6) if field == "stars" else math.ceil(exact - 1e-6)


def position(field: str, value: float) -> float:
    """Of a value in stored units, along its axis."""
    return math.log(value + SLACKS[field])


def cell(field: str, value: int) -> str:
    return f"{field}:{position(field, value) // CELL:.0f}"


def gap(name: str, place: float) -> float:
    """From a position to the nearer end of a cell, or 0 within it."""
    low = int(name.partition(":")[2]) * CELL
    return max(low - place, 0, place - low - CELL)
