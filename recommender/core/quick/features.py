"""What the models see of a recipe: its words, and figures such as the times in its steps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from recipes.parsing.words import words
from recommender.core.bags import Terms, phrase
from recommender.core.quick.figures import figures

MAX_TEXT = 5000
LONGEST = 120  # minutes, beyond which nothing more is learned about being quick

# What reviewers say about time and effort.
TIME_WORDS = frozenset(
    words("""
    quick quickly fast easy simple minutes snap breeze hurry weeknight busy effort worth work
    consuming long longer hour hours overnight day slow crock crockpot wait ahead marinated baked
    """)
)


@dataclass(frozen=True, slots=True)
class Method:
    """A recipe without its time, and without its tags, which would give the time away."""

    title: str
    ingredients: Sequence[str]
    steps: Sequence[str] = ()
    calories: float | None = None
    rating_mean: float | None = None
    review_count: int = 0
    reviews: str = ""  # its first few reviews, joined


@dataclass(frozen=True, slots=True)
class Features:
    outline: Terms  # from all but the steps, which some sources leave out
    steps: Terms
    times: np.ndarray  # these three are Figures, a row for each recipe
    signs: np.ndarray
    floor: np.ndarray

    @classmethod
    def of(cls, methods: Sequence[Method]) -> "Features":
        rows = []

        def step_terms(method: Method) -> set[str]:
            row, terms = figures(method.title[:MAX_TEXT], len(method.ingredients), method.steps)
            rows.append(row)
            return terms

        # One pass, since the terms of every recipe at once would take far more memory.
        steps = Terms.of(map(step_terms, methods))
        times, signs, floor = map(np.array, zip(*rows, strict=True))
        outline = Terms.of(map(_outline_terms, methods))
        return cls(outline, steps, np.minimum(times, LONGEST), signs, floor)

    def __getitem__(self, rows: np.ndarray) -> "Features":
        return Features(
            self.outline[rows],
            self.steps[rows],
            self.times[rows],
            self.signs[rows],
            self.floor[rows],
        )

    @property
    def has_steps(self) -> np.ndarray:
        return np.diff(self.steps.present.indptr) > 0


def _words(texts: Sequence[str]) -> set[str]:
    return set(filter(str.isalpha, words(" ".join(texts)[:MAX_TEXT])))


def _outline_terms(method: Method) -> Iterator[str]:
    title = words(method.title[:MAX_TEXT])
    yield from _words(method.ingredients)
    yield from (f"title {word}" for word in title)
    yield from map(phrase, pairwise(title))
    yield from (f"review {word}" for word in _words([method.reviews]) & TIME_WORDS)
    yield from (f"over {n} foods" for n in range(2, min(len(method.ingredients), 18), 2))
    yield from (f"over {n} kcal" for n in (100, 200, 400, 800) if (method.calories or 0) > n)
