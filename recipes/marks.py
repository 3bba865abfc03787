"""What is in a recipe, as a set of strings such as "contains:milk" and "food:bacon".

A restriction is a set of the same strings, so a filter is an intersection wherever it runs:
in Python, on a database row or in the search index.
"""

from collections.abc import Iterable

from recipes.parsing.foods import TRAITS, Analysis, Evidence

CONTAINS = "contains:"
MAY_CONTAIN = "may:"
FOOD = "food:"  # named anywhere in the recipe, or the kind or base of something that is
WORD = "word:"  # a word in the title or ingredients that the vocabulary lacks
UNKNOWN = "unknown"  # an ingredient is unrecognised, or the list is incomplete

_BITS = {
    mark: 1 << bit
    for bit, mark in enumerate([UNKNOWN, *(p + t for t in TRAITS for p in (CONTAINS, MAY_CONTAIN))])
}


def found_in(finding: Analysis | Evidence) -> set[str]:
    return {
        *(CONTAINS + trait for trait in finding.contains),
        *(MAY_CONTAIN + trait for trait in finding.may_contain),
        *(FOOD + food for food in finding.traces),
        *(WORD + word for word in finding.unknown_words),
    }


def of(analysis: Analysis) -> list[str]:
    return sorted(found_in(analysis)) + ([] if analysis.known else [UNKNOWN])


def named(marks: Iterable[str], prefix: str) -> list[str]:
    return sorted(mark.removeprefix(prefix) for mark in marks if mark.startswith(prefix))


def as_bits(marks: Iterable[str]) -> int:
    """Without foods and words. Where two sets share a bit, they share a mark."""
    return sum(map(_BITS.__getitem__, _BITS.keys() & marks))
