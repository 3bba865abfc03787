"""The ingredients that set each cuisine apart."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import log

import numpy as np

from recipes.parsing.cuisines import lineage
from recipes.parsing.lines import parse_line
from recommender.core.bags import MAX_TERM
from recommender.core.cuisine.features import MAX_INGREDIENTS, Dish, food_words

SIGNATURE = 12
MIN_LIFT = 2


def signatures(labelled: Iterable[tuple[Dish, str]]) -> dict[str, np.ndarray]:
    """Two parallel arrays: cuisines or regions, and their foods from the most telling down."""
    sizes: Counter[str] = Counter()
    uses: defaultdict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    everywhere: Counter[tuple[str, ...]] = Counter()
    lines: Counter[str] = Counter()
    total = 0
    for dish, label in labelled:
        lines.update(own := dish.ingredients[:MAX_INGREDIENTS])
        everywhere.update(foods := set(filter(None, map(food_words, own))))
        total += 1
        for cuisine in lineage(label) if label else ():
            sizes[cuisine] += 1
            uses[cuisine].update(foods)
    commonest_line = {food_words(line): line for line, _ in reversed(lines.most_common())}

    found = []
    for cuisine, counts in sorted(uses.items()):
        telling = []
        for food, count in counts.items():
            elsewhere = (everywhere[food] - count + 1) / (total - sizes[cuisine] + 1)
            if (lift := count / sizes[cuisine] / elsewhere) >= MIN_LIFT:
                telling.append((-count * log(lift) ** 2, food))
        for _, food in sorted(telling)[:SIGNATURE]:
            found.append((cuisine, parse_line(commonest_line[food]).food[:MAX_TERM]))
    cuisines, names = np.array(found, dtype=str).reshape(-1, 2).T.copy()
    return {"signature_of": cuisines, "signature_foods": names}
