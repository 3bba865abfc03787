"""The terms of a dish that can tell its cuisine."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise

from recipes.parsing.lines import parse_line
from recipes.parsing.words import words
from recommender.core.bags import phrase

# Pairs grow with the square of a dish's words. These limits are far above any real recipe.
MAX_INGREDIENTS = 60
MAX_WORDS = 8
MAX_TEXT = 200

_NOISE = frozenset(
    words("""
    a an and as at for from in into my of on or the to with best easy recipe
    oz ounce lb g kg ml tsp tbsp teaspoon tablespoon cup inch
    barilla bertolli betty crocker breakstone campbell crisco goya heinz hellmann johnsonville
    kikkoman knorr kraft kroger mazola mccormick nestle pillsbury progresso ragu swanson
    """)
)


@dataclass(frozen=True, slots=True)
class Dish:
    ingredients: Sequence[str]  # names or whole lines
    title: str = ""


def _clean(text: str) -> list[str]:
    return [word for word in words(text) if word.isalpha() and word not in _NOISE]


@lru_cache(maxsize=1 << 16)
def food_words(line: str) -> tuple[str, ...]:
    """What is bought, without amount, unit, brand or plural: "2 cups Kraft onions" is onion."""
    return tuple(_clean(parse_line(line[:MAX_TEXT]).food)[:MAX_WORDS])


@lru_cache(maxsize=1 << 16)
def _line_terms(line: str) -> tuple[str, ...]:
    food = food_words(line)
    return (*food, phrase(food)) if food else ()


def ingredient_terms(dish: Dish) -> set[str]:
    """Each ingredient's words, and its whole name."""
    return set(chain.from_iterable(map(_line_terms, dish.ingredients[:MAX_INGREDIENTS])))


def title_terms(dish: Dish) -> set[str]:
    """Words and neighbouring words, so that "french toast" can differ from "french"."""
    title = _clean(dish.title[:MAX_TEXT])
    return {*title, *map(phrase, pairwise(title))}
