"""The models whose scores are blended, as plain arrays."""

from collections.abc import Mapping
from dataclasses import dataclass, fields

import numpy as np

from recommender.core.bags import Terms, pair_rows


@dataclass(frozen=True, slots=True)
class Expert:
    """A linear model and a network with one hidden layer, which is empty if there is none.

    Classes that it was not taught score 0, and the others are centred on 0.
    """

    terms: np.ndarray
    pairs: np.ndarray
    taught: np.ndarray  # (taught,) places among all classes
    term_weights: np.ndarray  # (terms, taught)
    pair_weights: np.ndarray  # (pairs, taught)
    bias: np.ndarray  # (taught,)
    hidden_weights: np.ndarray  # (terms, hidden)
    hidden_bias: np.ndarray  # (hidden,)
    output_weights: np.ndarray  # (hidden, taught)

    @classmethod
    def load(cls, arrays: Mapping[str, np.ndarray], name: str) -> "Expert":
        return cls(*(np.asarray(arrays[f"{name}_{field.name}"]) for field in fields(cls)))

    def arrays(self, name: str) -> dict[str, np.ndarray]:
        return {f"{name}_{field.name}": getattr(self, field.name) for field in fields(self)}

    def scores(self, dishes: Terms, classes: int) -> np.ndarray:
        """(dishes, classes, models)."""
        singles = dishes.rows(self.terms)
        pairs = pair_rows(singles, self.terms, self.pairs)
        models = [singles @ self.term_weights + pairs @ self.pair_weights + self.bias]
        if len(self.hidden_bias):
            hidden = np.maximum(singles @ self.hidden_weights + self.hidden_bias, 0)
            models.append(hidden @ self.output_weights)
        own = np.stack(models, axis=2)
        scores = np.zeros((len(dishes), classes, len(models)), np.float32)
        scores[:, self.taught] = own - own.mean(axis=1, keepdims=True)
        return scores


def blended(scores: np.ndarray, blend: np.ndarray) -> np.ndarray:
    """Logits (dishes, classes) from scores (dishes, classes, models) and (classes, models + 1)."""
    return np.einsum("dcm,cm->dc", scores, blend[:, :-1]) + blend[:, -1]
