"""Learns from the recipes that state a time."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit
from sklearn.linear_model import Ridge

from recipes.parsing.durations import QUICK_MINUTES
from recommender.core.bags import Terms
from recommender.core.quick.features import Features, Method
from recommender.core.quick.models import answer, closeness, outline_rows, profile, step_rows
from recommender.core.terms import rarity

MIN_RECIPES = 50
LANDMARKS = 150
PENALTY = 3
FOLDS = 5
ENOUGH_HELD_OUT = 5000

# People round their times, so a 35-minute recipe is much like a 30-minute one.
HALF_QUICK = 34

# The precision that the threshold must keep, up to each recall. It gives up recall to do so.
PRECISION_UP_TO = {0.7: 0.85, 0.77: 0.86, 1: 0.95}
IMAGINED_MISSES = 3  # they keep a short lucky run from passing


def fit(methods: Sequence[Method], minutes: Sequence[int]) -> dict[str, np.ndarray]:
    """The arrays of an `Estimator`. With too few recipes there are none, and it says nothing."""
    if len(methods) < MIN_RECIPES:
        return {}
    order = np.random.default_rng(0).permutation(len(methods))
    features, stated = Features.of(methods)[order], np.asarray(minutes, float)[order]

    arrays = _vocabulary("outline", features.outline)
    if not len(arrays["outline_terms"]):
        return {}
    weights, guess = _fit_linear(outline_rows(arrays, features), stated, len(stated))
    arrays["outline_weights"] = weights
    arrays["outline_threshold"] = _threshold(guess[:, 0], stated)

    if (detailed := features.has_steps).sum() >= MIN_RECIPES:
        features, stated, guess = features[detailed], stated[detailed], guess[detailed]
        arrays |= _vocabulary("steps", features.steps) | _landmarks(profile(features, guess))
        weights, held = _fit_linear(step_rows(arrays, features, guess), stated, ENOUGH_HELD_OUT)
        # A long step rules a recipe out whatever its score.
        scored = ~np.isnan(held[:, 0]) & (features.floor <= QUICK_MINUTES)
        arrays["steps_weights"] = weights
        arrays["steps_threshold"] = _threshold(held[scored, 0], stated[scored])
    return arrays


def inliers(minutes: np.ndarray) -> np.ndarray:
    """Times within 1.5 IQR of the quartiles. On a plain scale every slow roast would be out."""
    logs = np.log(minutes)
    low, high = np.percentile(logs, [25, 75])
    return (low - 1.5 * (high - low) <= logs) & (logs <= high + 1.5 * (high - low))


def _vocabulary(name: str, bags: Terms) -> dict[str, np.ndarray]:
    terms = bags.common(1 if len(bags) < 1000 else 3)
    counts = np.bincount(bags.rows(terms).indices, minlength=len(terms))
    return {f"{name}_terms": terms, f"{name}_rarity": 1 + rarity(counts, len(bags))}


def _landmarks(profiles: np.ndarray) -> dict[str, np.ndarray]:
    """Nyström's approximation of the kernel. The profiles are in random order."""
    arrays = {"landmarks": profiles[:LANDMARKS], "spread": profiles.std(axis=0) + 0.01}
    values, vectors = np.linalg.eigh(closeness(arrays, arrays["landmarks"]))
    return arrays | {"whitening": vectors / np.sqrt(values + 1e-3)}


def _fit_linear(rows: csr_array, minutes: np.ndarray, wanted: int) -> tuple[np.ndarray, np.ndarray]:
    """Weights, and held-out answers for about `wanted` rows. The other rows' are NaN."""
    logs = np.log(minutes)
    targets = np.column_stack([expit(6 * (np.log(HALF_QUICK) - logs)), logs])
    usual = inliers(minutes)

    def weights(kept: np.ndarray) -> np.ndarray:
        ridge = Ridge(PENALTY, solver="lsqr", tol=1e-3).fit(rows[kept], targets[kept])
        return np.vstack([ridge.coef_.T, ridge.intercept_]).astype(np.float32)

    answers = np.full(targets.shape, np.nan)
    for fold in range(FOLDS):
        if fold * len(minutes) < wanted * FOLDS:
            held = np.arange(len(minutes)) % FOLDS == fold
            answers[held] = answer(weights(usual & ~held), rows[held])
    return weights(usual), answers


def _threshold(scores: np.ndarray, minutes: np.ndarray) -> np.ndarray:
    """The lowest score (1,) to call quick. It is infinite if no score can be trusted."""
    ranked = np.argsort(-scores)
    quick = minutes[ranked] <= QUICK_MINUTES
    hits = np.cumsum(quick)
    precision = hits / (np.arange(1, len(hits) + 1) + IMAGINED_MISSES)
    enough = [
        (precision >= least) & (hits <= recall * quick.sum())
        for recall, least in PRECISION_UP_TO.items()
    ]
    return np.array([scores[ranked[quick & np.any(enough, axis=0)]].min(initial=np.inf)])
