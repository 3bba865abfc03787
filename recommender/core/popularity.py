"""Fits how much each recipe is cooked. Time is counted in ratings, so idle years erase nothing."""

import numpy as np

from recipes.parsing.cuisines import lineage
from recipes.parsing.durations import QUICK_MINUTES

from .data import Arrays, Bools, Floats, Ints
from .log import Log
from .ragged import best, scrambled

HALF_LIFE = 15_000  # ratings
LISTED = 6000
LISTED_BY_CUISINE = 800
PRIOR_RATINGS = 5


def fit_popularity(recipes: Arrays, log: Log, present: Bools) -> dict[str, np.ndarray]:
    """Figures for each recipe, and lists of the leading ones among those `present`.

    The figures have one more row than the catalogue, which stands for any fresh recipe.
    """
    size = len(present) + 1
    starred = log.stars > 0
    usual = log.stars[starred].mean() if starred.any() else 4.0

    def total(weights: np.ndarray) -> Floats:
        return np.bincount(log.rows, weights, size).astype("f4")

    count = total(np.ones(len(log)))
    trend = total(log.liked * log.fading(HALF_LIFE))
    stars = (total(log.stars) + PRIOR_RATINGS * usual) / (total(starred) + PRIOR_RATINGS)
    head = np.zeros(size, bool)
    head[best(count, present.sum() // 100)] = True
    head &= count > 0
    age = len(log) - _births(recipes["published"], log)

    shuffled = np.flatnonzero(present)[np.argsort(scrambled(recipes["ids"][present]))]
    trending = shuffled[best(trend[shuffled], len(shuffled))]
    dated = shuffled[np.isfinite(recipes["published"][shuffled])]
    return {
        "present": np.append(present, True),
        "count": count,
        "trend": trend,
        "mean_stars": stars.astype("f4"),
        "usual_stars": np.array([usual]),
        "head": head,
        "age": np.append(age, 0).astype("f4"),
        "list_trending": trending[:LISTED],
        "list_tail": trending[~head[trending]][:LISTED],
        "list_quick": trending[recipes["minutes"][trending] <= QUICK_MINUTES][:LISTED],
        "list_most_rated": shuffled[best(count[shuffled], LISTED)],
        "list_best_rated": shuffled[best(stars[shuffled], LISTED)],
        "list_new": dated[best(recipes["published"][dated], LISTED)],
        **_by_cuisine(recipes, trending),
    }


def _births(published: Floats, log: Log) -> Ints:
    """How many ratings the site had when each recipe was published or, failing that, first rated.

    A recipe with neither counts as old.
    """
    births = np.searchsorted(log.times, np.nan_to_num(published, nan=-np.inf))
    births[log.rows[np.isnan(published[log.rows])]] = len(log)
    np.minimum.at(births, log.rows, np.arange(len(log)))
    return births


def _by_cuisine(recipes: Arrays, trending: Ints) -> dict[str, np.ndarray]:
    """The trending recipes of each cuisine and region: Thai ones are listed under Asian too."""
    codes = recipes["cuisine"][trending]
    members: dict[str, list[Ints]] = {}
    for code, slug in enumerate(recipes["cuisine_names"][1:].tolist(), 1):
        places = np.flatnonzero(codes == code)[:LISTED_BY_CUISINE]
        for region in lineage(slug):
            members.setdefault(region, []).append(places)
    regions = sorted(members)
    lists = [np.sort(np.concatenate(members[region]))[:LISTED_BY_CUISINE] for region in regions]
    return {
        "regions": np.array(regions, str),
        "region_starts": np.cumsum([0, *map(len, lists)]),
        "region_rows": trending[np.concatenate([*lists, np.zeros(0, int)])],
    }
