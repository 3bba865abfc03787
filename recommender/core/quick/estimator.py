"""Estimated times, from the arrays that `fit` returns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from recipes.parsing.durations import MAX_MINUTES, QUICK_MINUTES
from recommender.core.data import Arrays
from recommender.core.quick.features import Features, Method
from recommender.core.quick.models import answer, outline_rows, step_rows

FAMILIAR = 0.4  # the share of a recipe's terms that the model must know
BATCH = 2000


@dataclass(frozen=True, slots=True)
class Estimate:
    """`minutes` is at most 30 exactly when `quick`, and None when the model cannot say."""

    minutes: int | None
    quick: bool


class Estimator:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays

    def predict(self, methods: Sequence[Method]) -> list[Estimate]:
        if "outline_weights" not in self._arrays:
            return [Estimate(None, False)] * len(methods)
        batches = (methods[start : start + BATCH] for start in range(0, len(methods), BATCH))
        return [estimate for batch in batches for estimate in self._estimates(Features.of(batch))]

    def _estimates(self, features: Features) -> list[Estimate]:
        arrays = self._arrays
        rows = outline_rows(arrays, features)
        answers = answer(arrays["outline_weights"], rows)
        thresholds = np.full(len(answers), arrays["outline_threshold"][0])
        if "steps_weights" in arrays and (detailed := features.has_steps).any():
            detail = step_rows(arrays, features[detailed], answers[detailed])
            answers[detailed] = answer(arrays["steps_weights"], detail)
            thresholds[detailed] = arrays["steps_threshold"][0]

        # In a language that the model never met, "nothing slow in sight" means nothing.
        familiar = np.diff(rows.indptr) > FAMILIAR * np.diff(features.outline.present.indptr)
        quick = familiar & (answers[:, 0] >= thresholds) & (features.floor <= QUICK_MINUTES)
        minutes = np.maximum(np.exp(answers[:, 1]) * familiar, features.floor).clip(max=MAX_MINUTES)
        return list(map(_estimate, minutes.tolist(), quick.tolist()))


def _estimate(minutes: float, quick: bool) -> Estimate:
    rounded = 5 * max(round(minutes / 5), 1)
    if quick:
        return Estimate(min(rounded, QUICK_MINUTES), True)
    # A short time that the model is unsure of would let a time filter call the recipe quick.
    return Estimate(rounded if rounded > QUICK_MINUTES else None, False)
