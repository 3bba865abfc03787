"""What goes into the recommender and what comes out of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

# The aliases are for readers: NumPy's stubs lose track of the element type too often to check it.
Ints = NDArray[Any]
Floats = NDArray[Any]
Bools = NDArray[np.bool_]

# A snapshot: numbers and fixed-width strings under names that are safe as file names.
Arrays = Mapping[str, np.ndarray]

# Recipe ids (n,) -> which of them this member may be shown now (n,). Never called with none.
Keep = Callable[[Ints], Bools]


def keep_all(ids: Ints) -> Bools:
    return np.ones(len(ids), bool)


@dataclass(frozen=True, kw_only=True)
class Catalogue:
    """Recipes as columns, each of shape (recipes,)."""

    ids: Ints  # ascending
    titles: Sequence[str]
    foods: Sequence[Sequence[str]]  # cleaned names: "coconut milk"
    cuisines: Sequence[str]  # a slug, stated or confidently predicted, or ""
    meals: Sequence[str]  # a key of parsing.meals.MEALS, or ""
    minutes: Floats  # or NaN
    calories: Floats  # or NaN
    authors: Ints  # any code that is the same for the same author, or -1
    published: Floats  # epoch seconds as float64, or NaN
    contents: Ints  # a bit for each thing in it that someone may avoid

    def __len__(self) -> int:
        return len(self.ids)


@dataclass(frozen=True, kw_only=True)
class Ratings:
    """Reviews as columns of shape (reviews,), oldest first, one for a person and a recipe.

    Reviews of recipes that are not in the catalogue are ignored.
    """

    people: Ints  # any code that is the same for the same person
    recipes: Ints  # recipe ids
    stars: Ints  # 1 to 5, or 0 for a review without stars
    times: Floats  # epoch seconds as float64

    def __len__(self) -> int:
        return len(self.people)

    def __getitem__(self, which: slice | Bools | Ints) -> "Ratings":
        return Ratings(**{name: column[which] for name, column in vars(self).items()})


class Act(IntEnum):
    """What a member did with a recipe. Of two acts on one recipe, the higher one counts."""

    REVIEWED = 0  # without stars
    SAVED = 1
    COOKED = 2
    WELCOME = 3  # liked it in the welcome
    RATED = 4
    NOT_FOR_ME = 5


@dataclass(frozen=True, kw_only=True)
class History:
    """All that one member has done, oldest first, as columns of shape (acts,)."""

    recipes: Ints  # recipe ids, which may repeat and need not be in the snapshot
    stars: Ints  # 1 to 5 where the act is RATED, otherwise 0
    acts: Ints  # values of Act
    cuisines: Sequence[str] = ()  # favourites, chosen in the welcome
    person: int = -1  # their code in Ratings.people, so that they are not their own neighbour
    author: int = -1  # their code in Catalogue.authors: their own recipes are not picks
    avoids: int = 0  # bits of Catalogue.contents. It spares `Keep` most questions, and no more

    @classmethod
    def of(
        cls,
        acts: Iterable[tuple[int, int, int]] = (),
        *,
        cuisines: Sequence[str] = (),
        person: int = -1,
        author: int = -1,
    ) -> "History":
        """From (recipe id, stars, act) rows. With no arguments, an anonymous visitor."""
        recipes, stars, kinds = np.array(list(acts), np.int64).reshape(-1, 3).T
        return cls(
            recipes=recipes,
            stars=stars,
            acts=kinds,
            cuisines=cuisines,
            person=person,
            author=author,
        )

    @classmethod
    def from_reviews(cls, recipes: Ints, stars: Ints, person: int = -1) -> "History":
        """For someone who has only reviewed, as imported reviewers have."""
        acts = np.where(stars > 0, Act.RATED, Act.REVIEWED)
        return cls(recipes=recipes, stars=stars, acts=acts, person=person)


class Why(StrEnum):
    """The kinds of reason. Where a kind refers to something, Reason carries it."""

    SIMILAR = "similar"  # its ingredients and title are like `recipe`
    ALSO_LIKED = "also_liked"  # cooks who liked `recipe` liked it too
    SIMILAR_COOKS = "similar_cooks"  # cooks who rate the same recipes liked it
    CUISINE = "cuisine"  # the member likes `cuisine`
    AUTHOR = "author"  # by the author of `recipe`, which the member liked
    TRENDING = "trending"  # liked often of late
    POPULAR = "popular"  # rated often
    WELL_RATED = "well_rated"
    SEASON = "season"  # cooked most at this time of year
    NEW = "new"
    PREDICTED = "predicted"  # a model of attributes expects a like
    AGAIN = "again"  # the member has cooked or liked it before
    VARIETY = "variety"  # nothing is known for or against it: something to try


@dataclass(frozen=True, slots=True)
class Reason:
    kind: Why
    recipe: int | None = None  # a recipe id: one that the member liked, or the one being read
    cuisine: str | None = None


@dataclass(frozen=True, slots=True)
class Pick:
    recipe: int
    score: float  # comparable within one feed. Lists are diversified, so it need not descend
    reason: Reason


@dataclass(frozen=True, slots=True)
class Taste:
    """What the site has learned about a member, strongest first."""

    cuisines: list[str]
    foods: list[str]
    disliked_cuisines: list[str]
    disliked_foods: list[str]
