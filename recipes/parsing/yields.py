"""What a recipe makes: a number of servings, or something else such as "2 loaves"."""

import re

from recipes.parsing.numbers import NUMBER, UP_TO, number_value, plain_digits

MAX_SERVINGS = 100_000

_SERVINGS = re.compile(
    r"(?:(?:serves|servings?|feeds|makes|yields?|for|für|pour|about|approx\.?|ca\.)[: ]*){0,3}"
    rf"({NUMBER})(?:{UP_TO}{NUMBER})?\+? ?"
    r"(?:(?:\w+ )?(?:serving|serve|portion|people|person|pers\b|porci|人|as an? |generously)"
    r"[^0-9,;]*)?\.?(?: ?\(.*)?",
    re.IGNORECASE,
)


def parse_yield(text: str) -> tuple[float | None, str]:
    """Servings (of a range, the fewer), or else the text as what the recipe makes."""
    if found := _SERVINGS.fullmatch(plain_digits(text)):
        servings = number_value(found[1])
        return servings if 0 < servings <= MAX_SERVINGS else None, ""
    return None, text if any(map(str.isalpha, text)) else ""
