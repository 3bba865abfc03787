"""The ways to write each food, and the other foods that such a name gives away."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

from .findings import Makeup
from .food import Food, listed, read_data
from .hierarchy import Claim, Hierarchy
from .phrases import Phrases, Tokens, phrase_set, tokenise

_WORDS = read_data("names.toml")
VAGUE = frozenset(listed(_WORDS["vague"]))
CUTS = phrase_set(_WORDS["cuts"])
_FALSE_FRIENDS = Phrases(dict.fromkeys(phrase_set(_WORDS["false_friends"])))


def spellings(foods: Iterable[Food]) -> dict[Tokens, str]:
    """Each way to write a food. A food's own name beats another's synonym."""
    names: dict[Tokens, str] = {}
    for food in foods:
        for synonym in food.synonyms:
            names.setdefault(tokenise(synonym), food.name)
        names[tokenise(food.name)] = food.name
    return {phrase: name for phrase, name in names.items() if any(map(str.isalnum, phrase))}


class Names:
    def __init__(self, hierarchy: Hierarchy, foods: dict[Tokens, str]) -> None:
        self.hierarchy = hierarchy
        self.foods = foods
        self.makeup = lru_cache(1 << 14)(self._makeup)

    def _makeup(self, phrase: Tokens, claims: tuple[Claim, ...]) -> Makeup:
        """What a food brings under this name: "onion roll" is a roll, with a trace of onion.

        A word that would bring a new trait is a figure of speech, like the milk of coconut milk.
        """
        makeup = self.hierarchy.claimed(self.foods[phrase], claims)
        inside = [
            self.hierarchy.lineage(food)
            for food in self._foods_inside(phrase)
            if self.hierarchy.makeup(food).contains <= makeup.contains
        ]
        return makeup._replace(traces=makeup.traces.union(*inside)) if inside else makeup

    @cached_property
    def by_word(self) -> dict[str, set[str]]:
        foods = defaultdict(set)
        for phrase, food in self.foods.items():
            for word in phrase:
                foods[word].add(food)
        return dict(foods)

    def _foods_inside(self, phrase: Tokens) -> frozenset[str]:
        if any(_FALSE_FRIENDS.find(phrase)):
            return frozenset()
        ends = range(len(phrase) + 1)
        parts = {phrase[start:end] for end in ends for start in range(end)} - CUTS - {phrase}
        return frozenset(self.foods[part] for part in parts if part in self.foods) - VAGUE
