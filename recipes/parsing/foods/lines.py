"""Reading one ingredient line. Every word must be accounted for, or the line is unknown."""

from typing import NamedTuple

from recipes.parsing.units import unit_named

from .findings import Makeup, Reading, combined
from .food import read_data
from .hierarchy import Claim
from .mentions import CLAIM_OPENINGS, CLAIMS, FLAVOURED, FLESH, LINKS, Match, mentions_in, to_buy
from .names import Names
from .phrases import Phrases, Tokens, phrase_set, token_set, tokenise

_WORDS = read_data("lines.toml")
_HARMLESS = token_set(" ".join(_WORDS["harmless"].values()))
_IDIOMS = phrase_set(_WORDS["idioms"])
_SHAPES = token_set(_WORDS["shapes"])
_OF_FLESH = token_set(_WORDS["of_flesh"])
_STYLES = token_set(_WORDS["styles"])
_MAKERS = token_set(_WORDS["makers"])


class Line(NamedTuple):
    reading: Reading
    makeup: Makeup
    # What the steps may call these foods: their kinds, and the last words of their names.
    kinds: frozenset[str]
    short_names: frozenset[Tokens]


def is_harmless(token: str) -> bool:
    return token in _HARMLESS or token.isdigit()


class LineReader:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._phrases = Phrases[str | Claim | None](dict.fromkeys(_IDIOMS) | CLAIMS | names.foods)

    def read(self, text: str) -> Line:
        tokens = tokenise(text)
        matches = list(self._phrases.find(tokens))
        mentions = mentions_in(tokens, matches, self._names)
        foods = tuple(dict.fromkeys(mention.food for mention in mentions))
        makeup = combined([self._names.makeup(m.phrase, m.claims) for m in mentions])
        return Line(
            Reading(
                foods,
                _unknown_words(tokens, matches, makeup),
                to_buy(tokens, mentions, self._names),
            ),
            makeup,
            kinds=makeup.traces.union(*map(self._names.hierarchy.lineage, foods)),
            short_names=frozenset(
                m.phrase[start:] for m in mentions for start in range(1, len(m.phrase))
            ),
        )


def _unknown_words(tokens: Tokens, matches: list[Match], makeup: Makeup) -> tuple[str, ...]:
    covered = {index for start, end, _ in matches for index in range(start, end)}
    food_ends = {end for _, end, meaning in matches if isinstance(meaning, str)}
    last_end = max(food_ends, default=0)
    is_flesh = not FLESH.isdisjoint(makeup.contains)
    # Unless something in the line varies by brand, no doubt allows for a coating or a sauce.
    is_plain = not makeup.may_contain

    def follows_food(index: int) -> bool:
        return index in food_ends or (index - 1 in food_ends and tokens[index - 1] in FLAVOURED)

    def is_accounted_for(index: int, token: str) -> bool:
        if index in covered:
            return True
        if token in ("non", "not"):
            return CLAIM_OPENINGS.isdisjoint(tokens[index + 1 : index + 2])  # "not vegan"
        if token in LINKS or is_harmless(token):
            return True
        if token in _SHAPES:
            return not follows_food(index)
        if token in FLAVOURED:
            return (index in food_ends or index < last_end) and not (is_flesh and is_plain)
        if token in _STYLES:
            return index != last_end and not (is_flesh and is_plain)
        if token in _OF_FLESH:
            return is_flesh
        if token in _MAKERS:
            return not is_plain
        return unit_named(token) is not None

    return tuple(dict.fromkeys(t for i, t in enumerate(tokens) if not is_accounted_for(i, t)))
