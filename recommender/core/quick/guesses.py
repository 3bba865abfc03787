"""A cook's guesses at the minutes that a recipe does not give, from guesses.toml."""

import re
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from itertools import pairwise

from recipes.parsing.words import words
from recommender.core.quick.steps import is_advice

AGAIN = 0.6  # what an instruction adds when it comes a second time

_SERVED_WITH = re.compile(r" with | in | w/|\(", re.IGNORECASE)


def terms(text: str) -> set[str]:
    """Its words, and each two that stand side by side."""
    found = list(filter(str.isalpha, words(text)))
    return {*found, *map(" ".join, pairwise(found))}


class _Table:
    def __init__(self, entries: dict[str, float]) -> None:
        self.minutes = list(entries.values())
        self._by_term: dict[str, list[tuple[int, set[str]]]] = {}
        for number, entry in enumerate(entries):
            first, *second = (
                {term.replace("-", " ") for term in side.split()} for side in entry.split(" + ")
            )
            for term in first:
                self._by_term.setdefault(term, []).append((number, second[0] if second else first))
        self._terms = frozenset(self._by_term)

    def matches(self, found: set[str]) -> set[int]:
        """The numbers of the entries that apply."""
        entries = (entry for term in found & self._terms for entry in self._by_term[term])
        return {number for number, also in entries if not also.isdisjoint(found)}

    def total(self, found: set[str]) -> float:
        return sum(self.minutes[number] for number in self.matches(found))


_TABLES = tomllib.loads(files(__package__).joinpath("guesses.toml").read_text(encoding="utf-8"))
_UNTIMED, _HANDLING, _DISH = (_Table(_TABLES[name]) for name in ("untimed", "handling", "dish"))


def for_untimed(sentences: Mapping[str, set[str]]) -> float:
    """Each sentence comes with its terms."""
    once: set[int] = set()
    twice: set[int] = set()
    for sentence, said in sentences.items():
        if (found := _UNTIMED.matches(said)) and not is_advice(sentence):
            twice |= once & found
            once |= found
    return sum(_UNTIMED.minutes[number] * (1 + AGAIN * (number in twice)) for number in once)


def for_handling(step_terms: set[str]) -> float:
    return _HANDLING.total(step_terms)


def for_dish(title: str) -> float:
    return _DISH.total(terms(_SERVED_WITH.split(title)[0]))
