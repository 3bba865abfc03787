"""What a web process asks of a snapshot."""

import numpy as np

from .data import Arrays, Catalogue, History, Keep, Pick, Taste, keep_all
from .feed import Feed
from .member import Member
from .models import MODELS
from .shelf import Shelf
from .similar import similar
from .stars import ENOUGH, predict_stars
from .taste import taste_of


class ModelUnavailable(LookupError):
    """Its message is a sentence for the user."""


class Recommender:
    """Copies nothing and never changes, so threads can share one."""

    def __init__(self, arrays: Arrays, fresh: Catalogue | None = None) -> None:
        # Plain views of the same memory: indexing a np.memmap is several times slower.
        self._shelf = Shelf({name: np.asarray(array) for name, array in arrays.items()}, fresh)
        self.models: list[str] = arrays["models"].tolist()

    def feed(self, history: History, keep: Keep = keep_all, model: str = "default") -> Feed:
        self._require(model)
        return Feed(Member(self._shelf, history), keep, model)

    def similar(
        self, recipe: int, by: str | None = None, keep: Keep = keep_all, n: int = 10
    ) -> list[Pick]:
        """`by` is "ingredients", "ratings" or "latent"; None blends them."""
        return similar(self._shelf, recipe, by, keep, n)

    def predicted_stars(self, history: History, recipe: int) -> float | None:
        """None unless both the member and the recipe have a few ratings."""
        member = Member(self._shelf, history)
        rows = self._shelf.rows_of(np.array([recipe]))
        if rows[0] < 0 or np.count_nonzero(member.stars) < ENOUGH:
            return None
        (stars,), (raters,) = predict_stars(member, rows)
        return float(stars) if raters >= ENOUGH else None

    def taste(self, history: History) -> Taste:
        return taste_of(Member(self._shelf, history))

    def _require(self, model: str) -> None:
        if model not in MODELS:
            raise ModelUnavailable(f"There is no model {model!r}. Choose from {', '.join(MODELS)}.")
        if model not in self.models:
            raise ModelUnavailable(
                f"The model {model!r} is trained only on request: train it first."
            )
