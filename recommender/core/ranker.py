"""The default model: candidates from every source, scored by a weighted sum of features.

The weights depend on the member: they are `member.traits @ ranker_weights`.
"""

from typing import NamedTuple

import numpy as np

from .data import Floats, Ints, Why
from .member import TRAITS, Member
from .ragged import Tally, best
from .terms import only_foods


class Feature(NamedTuple):
    why: Why
    default: float  # its weight on a site that has learned nothing yet
    least: float = -np.inf  # below which learning may not take that weight


STANDING = {
    "hot": Feature(Why.TRENDING, 0.05),
    "trend": Feature(Why.TRENDING, 0.1),
    "leading": Feature(Why.TRENDING, 0.2),
    "lasting": Feature(Why.POPULAR, 0.5),
    "count": Feature(Why.POPULAR, 0.0),
    "casual": Feature(Why.POPULAR, 0.1),
    "regulars": Feature(Why.POPULAR, -0.1),
    "stars": Feature(Why.WELL_RATED, 0.2, 0),
    "youth": Feature(Why.NEW, 0.5),
    "new": Feature(Why.NEW, 0.3),
    "season": Feature(Why.SEASON, 0.1, 0),
}
FEATURES = STANDING | {
    "recent": Feature(Why.SIMILAR, 0.2, 0),
    "terms": Feature(Why.SIMILAR, 0.2, 0),
    "foods": Feature(Why.SIMILAR, 0.1, 0),
    "style": Feature(Why.SIMILAR, 0.1),
    "effort": Feature(Why.SIMILAR, 0.1, 0),
    "cuisine": Feature(Why.CUISINE, 0.3, 0),
    "author": Feature(Why.AUTHOR, 0.5, 0),
    "also_liked": Feature(Why.ALSO_LIKED, 0.1, 0),
    "lift": Feature(Why.SIMILAR_COOKS, 0.5, 0),
    "ease": Feature(Why.SIMILAR_COOKS, 0.1, 0),
    "audience": Feature(Why.SIMILAR_COOKS, 0.3, 0),
    "latent": Feature(Why.SIMILAR_COOKS, 0.1, 0),
    "cooks": Feature(Why.SIMILAR_COOKS, 0.1, 0),
    "companions": Feature(Why.SIMILAR_COOKS, 0.1, 0),
}
DEFAULT_WEIGHTS = np.zeros((TRAITS, len(FEATURES)))
DEFAULT_WEIGHTS[0] = [feature.default for feature in FEATURES.values()]
_BY_REASON = {
    why: np.array([feature.why == why for feature in FEATURES.values()])
    for why in dict.fromkeys(feature.why for feature in FEATURES.values())
}


def candidates(member: Member, reach: int) -> list[Ints]:
    """The pool's best by the features that are dot products, and the member's neighbourhoods."""
    arrays = member.arrays
    weights = member.traits @ arrays["ranker_weights"]
    weight = dict(zip(FEATURES, weights, strict=True))
    query = np.concatenate(
        [
            weights[: len(STANDING)],
            member.style * (weight["style"] + weight["foods"] + weight["terms"]),
            member.audience * weight["audience"],
            member.latent * (weight["latent"] + weight["lift"] + weight["ease"]),
        ],
        dtype="f4",
    )
    rough, pool = arrays["pool_vectors"] @ query, arrays["pool_rows"]
    suiting = member.suits(pool)
    head, tail = suiting & arrays["pool_head"], suiting & ~arrays["pool_head"]
    return [
        pool[head][best(rough[head], 200 * reach)],
        pool[tail][best(rough[tail], 300 * reach)],
        member.alike.best(60 * reach),
        member.also_liked.best(30 * reach),
        member.cooked_by_similar.best(60 * reach),
        member.cooked_by_companions.best(40 * reach),
        member.by_liked_authors(40 * reach),
    ]


def features(member: Member, rows: Ints) -> Floats:
    """Shape (rows, FEATURES). A recipe's features do not depend on the other rows."""
    shelf = member.shelf
    vectors = shelf.vectors(rows)
    cuisine = np.zeros(len(rows))
    for slug, share in member.cuisine_shares.items():
        cuisine += share * shelf.in_cuisine(slug, rows)
    slots = shelf.figure("pair_slot", rows)
    columns = {
        "recent": vectors @ member.profile * 4,
        "terms": vectors @ member.term_lifts * 2,
        "foods": only_foods(vectors, shelf.is_food) @ member.food_leanings * 40,
        "style": shelf.figure("style", rows) @ member.style,
        "effort": shelf.figure("effort", rows) @ member.effort,
        "cuisine": cuisine * 3,
        "author": np.log1p(3 * member.authors.of(shelf.attribute("author", rows))),
        "also_liked": np.log1p(member.also_liked.of(rows) / 0.02),
        "lift": member.pair_lifts[slots] * 15,
        "ease": member.pair_eases[slots],
        "audience": shelf.figure("audience", rows) @ member.audience,
        "latent": shelf.directions(rows) @ member.latent,
        "cooks": _votes(member.cooked_by_similar, rows),
        "companions": np.log1p(member.cooked_by_companions.of(rows) / 0.05),
    }
    personal = np.array([columns[name] for name in FEATURES if name not in STANDING], "f4")
    return np.hstack([shelf.figure("standing", rows), personal.T])


def score(member: Member, rows: Ints) -> dict[Why, Floats]:
    values, weights = features(member, rows), member.traits @ member.arrays["ranker_weights"]
    parts = (np.array(list(_BY_REASON.values())) * weights) @ values.T
    return dict(zip(_BY_REASON, parts, strict=True))


def _votes(votes: Tally, rows: Ints) -> Floats:
    return np.log1p(20 * votes.of(rows) / (votes.sums.max(initial=0) or 1))
