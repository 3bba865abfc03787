"""Two linear models: "outline" for any recipe, and "steps", which corrects it where there are any.

Both answer (recipes, 2): how quick a recipe is, from about 0 to 1, and the log of its minutes.
"""

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack
from scipy.special import expit

from recipes.parsing.durations import QUICK_MINUTES
from recommender.core.bags import Terms
from recommender.core.data import Arrays
from recommender.core.quick.features import Features
from recommender.core.terms import weigh

KNOTS = np.array([0, 1, 5, 10, 15, 20, 25, 30, 35, 45, 60, 120])
RAMP_WEIGHT = 0.17
OUTLINE_WEIGHT = 0.8
GUESS_WEIGHT = 1.5
SHARPNESS = 0.7
LEAST_SAY = 0.2  # the weight of words in a recipe whose steps are plainly long


def answer(weights: np.ndarray, rows: csr_array) -> np.ndarray:
    """`weights` is (columns + 1, 2), with the bias last."""
    return rows @ weights[:-1] + weights[-1]


def outline_rows(arrays: Arrays, features: Features) -> csr_array:
    return _word_rows(arrays, "outline", features.outline)


def step_rows(arrays: Arrays, features: Features, guess: np.ndarray) -> csr_array:
    """`guess` is the outline model's answer."""
    ramps = np.clip((features.times[:, :, None] - KNOTS[:-1]) / np.diff(KNOTS), 0, 1)
    near = closeness(arrays, profile(features, guess)) @ arrays["whitening"]
    dense = np.hstack(
        [RAMP_WEIGHT * ramps.reshape(len(guess), -1), near, GUESS_WEIGHT * guess[:, :1]]
    )
    words = _word_rows(arrays, "steps", features.steps)
    outline = OUTLINE_WEIGHT * outline_rows(arrays, features)
    # Words tell of the time that the steps leave unsaid, which matters less as they say more.
    said = np.maximum(features.times[:, 0], features.floor)
    say = LEAST_SAY + (1 - LEAST_SAY) * expit((QUICK_MINUTES - said) / 5)
    scaled = diags_array(say, dtype=np.float32) @ hstack([words, outline], "csr")
    return hstack([scaled, csr_array(dense, dtype=np.float32)], "csr")


def profile(features: Features, guess: np.ndarray) -> np.ndarray:
    """The figures (recipes, figures) by which recipes are compared with the landmarks."""
    times = features.times
    return np.hstack([np.log1p(times), np.minimum(times, 45), features.signs, guess])


def closeness(arrays: Arrays, profiles: np.ndarray) -> np.ndarray:
    """A Gaussian kernel (recipes, landmarks), which lets a linear model follow curves."""
    from scipy.spatial.distance import cdist  # large, and web processes never need it

    distances = cdist(profiles / arrays["spread"], arrays["landmarks"] / arrays["spread"])
    return np.exp(-SHARPNESS * distances**2 / profiles.shape[1])


def _word_rows(arrays: Arrays, name: str, terms: Terms) -> csr_array:
    return weigh(terms.rows(arrays[f"{name}_terms"]), arrays[f"{name}_rarity"])
