"""A serving's nutrition in one set of units: kcal, grams, and mg for sodium and cholesterol."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal

from recipes.parsing.numbers import NUMBER, number_value, plain_digits

NUTRIENTS = {
    "calories": "kcal",
    "fat": "g",
    "saturated_fat": "g",
    "carbohydrate": "g",
    "sugar": "g",
    "fiber": "g",
    "protein": "g",
    "sodium": "mg",
    "cholesterol": "mg",
}
MAX_AMOUNT = 1e9

# Spellings without case or punctuation: schema.org's, then those of labels and spreadsheets.
_NAMES = {
    spelling: nutrient
    for nutrient, spellings in {
        "calories": "calories kcal energy kalorien",
        "fat": "fatcontent fat fats totalfat fett",
        "saturated_fat": "saturatedfatcontent saturatedfat saturates",
        "carbohydrate": "carbohydratecontent carbohydrate carbohydrates carbs totalcarbohydrate",
        "sugar": "sugarcontent sugar sugars",
        "fiber": "fibercontent fiber fibre dietaryfiber",
        "protein": "proteincontent protein proteins",
        "sodium": "sodiumcontent sodium",
        "cholesterol": "cholesterolcontent cholesterol",
    }.items()
    for spelling in spellings.split()
}
_FACTORS = {("kj", "kcal"): 1 / 4.184, ("g", "mg"): 1000, ("mg", "g"): 0.001}
_AMOUNT = re.compile(rf"[^0-9#-]{{0,20}}?({NUMBER}) ?(kj|mg|milligram|g|%)?", re.IGNORECASE)

# The daily values behind Food.com's percentages, in the order of its RAW files.
_DAILY_VALUES = {
    "fat": 65,
    "sugar": 25,
    "sodium": 2400,
    "protein": 50,
    "saturated_fat": 20,
    "carbohydrate": 300,
}


def parse_nutrition(stated: Mapping[str, object]) -> dict[str, float]:
    """The nutrients among `stated`, whose keys are lower-case letters only ("fatcontent")."""
    return {
        nutrient: round(amount, 2)
        for name, value in stated.items()
        if (nutrient := _NAMES.get(name))
        and (amount := _amount(value, NUTRIENTS[nutrient])) is not None
        and 0 <= amount < MAX_AMOUNT
    }


def _amount(value: object, unit: str) -> float | None:
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, int | float):
        return float(value) if abs(value) < MAX_AMOUNT else None
    found = _AMOUNT.match(plain_digits(value[:100])) if isinstance(value, str) else None
    if not found or found[2] == "%":
        return None
    stated_unit = (found[2] or unit).lower().replace("milligram", "mg")
    return number_value(found[1]) * _FACTORS.get((stated_unit, unit), 1)


def from_daily_values(figures: Sequence[float]) -> dict[str, float]:
    """Calories followed by six percentages of daily values."""
    if len(figures) != 1 + len(_DAILY_VALUES) or not all(0 <= x < MAX_AMOUNT / 24 for x in figures):
        return {}
    return {"calories": figures[0]} | {
        nutrient: daily * percent / 100
        for (nutrient, daily), percent in zip(_DAILY_VALUES.items(), figures[1:], strict=True)
    }
