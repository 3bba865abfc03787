"""Foods that the title and the steps name, and the ingredient list does not."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .findings import Makeup
from .food import listed, read_data
from .hierarchy import Claim
from .lines import is_harmless
from .mentions import CLAIM_OPENINGS, CLAIMS, LINKS
from .names import VAGUE, Names
from .phrases import PAUSE, STOP, Phrases, Tokens, phrase_set, token_set, tokenise

_WORDS = read_data("prose.toml")
_NOT_FOODS = phrase_set(_WORDS["not_foods"])
_ONLY_IF_SERVED = phrase_set(_WORDS["only_if_served"])
_ALSO_VERBS = phrase_set(_WORDS["also_verbs"])
_BOUGHT = frozenset(listed(_WORDS["bought"]))
_CUE = {name: token_set(text) for name, text in _WORDS["cues"].items()}
_CLAIMS = Phrases(CLAIMS)
_SIMILES = phrase_set(_WORDS["similes"])
_SIMILE_ENDS = frozenset(phrase[-1] for phrase in _SIMILES)
_EXPLAINED_BY = {
    phrase: frozenset(listed(group["by"]))
    for group in _WORDS["explained"]
    for phrase in phrase_set(group["words"])
}
# How far a cue reaches, in tokens. It also keeps the work linear in a text without full stops.
_REACH = 30

Found = tuple[int, int, str | None]
Hint = tuple[Tokens, Makeup]


class Prose(NamedTuple):
    title: list[Hint]
    steps: list[Hint]
    title_words: frozenset[str]  # any of them could be a food that the vocabulary lacks


@dataclass(frozen=True, slots=True)
class Listed:
    """What the ingredient list already says."""

    kinds: frozenset[str]
    short_names: frozenset[Tokens]
    complete: bool


class Spot(NamedTuple):
    """A phrase, with the tokens before and after it in its sentence."""

    before: Tokens
    phrase: Tokens
    after: Tokens
    previous: str
    next: str


class ProseReader:
    def __init__(self, names: Names) -> None:
        self._names = names
        # Any dish has its "mixture" or "filling", so only a list of ingredients can mean a packet.
        foods = {phrase: food for phrase, food in names.foods.items() if food not in VAGUE}
        self._phrases = Phrases[str | None](foods | dict.fromkeys(_NOT_FOODS))

    def read(self, title: str, steps: Iterable[str], listed: Listed) -> Prose:
        heading, method = tokenise(title), tokenise(" . ".join(steps))
        in_title = list(self._phrases.find(heading))
        dishes = self._dishes([f for _, _, f in in_title if f]) if listed.complete else set()
        covered = {index for start, end, food in in_title if food for index in range(start, end)}
        return Prose(
            list(self._in_title(heading, in_title, dishes, listed)),
            list(self._in_steps(method, set() if "for" in heading else dishes, listed)),
            frozenset(
                word
                for index, word in enumerate(heading)
                if index not in covered and word not in LINKS and not is_harmless(word)
            ),
        )

    def _in_title(
        self, tokens: Tokens, found: Iterable[Found], dishes: set[str], listed: Listed
    ) -> Iterator[Hint]:
        for food, spot in _unlisted(tokens, found, listed):
            if spot.phrase in listed.short_names or (listed.complete and "for" in spot.before):
                continue  # "Sauce for Fish"
            # A claim covers the dish, but not what follows "with".
            claims = _claims_in(_since("with", spot.before) + spot.phrase + spot.after)
            makeup = self._names.makeup(spot.phrase, claims)
            if spot.phrase in _ONLY_IF_SERVED:
                yield spot.phrase, Makeup(makeup.traces)
            elif spot.phrase in _EXPLAINED_BY or food in dishes:
                yield spot.phrase, makeup.suggested()
            elif not _CUE["pretend"].isdisjoint(tokens):
                yield spot.phrase, makeup.doubted()
            else:
                yield spot.phrase, makeup

    def _in_steps(self, tokens: Tokens, dishes: set[str], listed: Listed) -> Iterator[Hint]:
        for food, spot in _unlisted(tokens, self._phrases.find(tokens), listed):
            served = _is_served(spot)
            if not served and food in dishes:
                continue  # the title has been weighed already
            if not served and spot.phrase in _ONLY_IF_SERVED and not _is_added(spot):
                continue
            if spot.phrase in _ALSO_VERBS and self._is_verb(spot):
                continue
            short = spot.phrase in listed.short_names
            if short and listed.complete and _points_back(spot):
                continue
            makeup = self._names.makeup(spot.phrase, _claims_in(_since_link(spot.before)))
            if served or _is_optional(spot):
                yield spot.phrase, makeup.suggested()
            elif spot.phrase in _ONLY_IF_SERVED:
                yield spot.phrase, makeup.suggested() if listed.complete else makeup.doubted()
            elif short or spot.phrase in _EXPLAINED_BY:
                yield spot.phrase, makeup.doubted()
            else:
                yield spot.phrase, makeup

    def _dishes(self, in_title: list[str]) -> set[str]:
        """What a whole list of ingredients can add up to, such as pesto or a chowder."""
        hierarchy = self._names.hierarchy

        def is_made(food: str) -> bool:
            kinds = hierarchy.lineage(food)
            if not _BOUGHT.isdisjoint(kinds):
                return food == in_title[-1]
            is_product = any(hierarchy.foods[kind].made_from for kind in kinds)
            return is_product or not hierarchy.makeup(food).contains

        return set(filter(is_made, in_title))

    def _is_verb(self, spot: Spot) -> bool:
        if spot.previous in _CUE["before_noun"] or spot.next in (PAUSE, STOP):
            return False
        return (
            spot.next in _CUE["after_verb"]
            or (spot.next,) in self._names.foods
            or (spot.previous in _CUE["before_verb"] | {STOP} and spot.next not in LINKS)
        )


def _unlisted(tokens: Tokens, found: Iterable[Found], listed: Listed) -> Iterator[tuple[str, Spot]]:
    for start, end, food in found:
        if food is None or food in listed.kinds:
            continue
        before = _since(STOP, tokens[max(start - _REACH, 0) : start])
        after = (*tokens[end : end + _REACH], STOP)
        previous = before[-1] if before else STOP
        spot = Spot(before, tokens[start:end], after[: after.index(STOP)], previous, after[0])
        explained = not listed.kinds.isdisjoint(_EXPLAINED_BY.get(spot.phrase, ()))
        if (not explained or _is_served(spot)) and not _is_figurative(spot):
            yield food, spot


def _claims_in(tokens: Tokens) -> tuple[Claim, ...]:
    if CLAIM_OPENINGS.isdisjoint(tokens):  # nearly always
        return ()
    return tuple(dict.fromkeys(claim for _, _, claim in _CLAIMS.find(tokens)))


def _since(token: str, tokens: Tokens) -> Tokens:
    """What follows the last such token."""
    return tokens[len(tokens) - tokens[::-1].index(token) :] if token in tokens else tokens


def _since_link(tokens: Tokens) -> Tokens:
    start = len(tokens)
    while start and tokens[start - 1] not in LINKS:
        start -= 1
    return () if tokens[start - 1 : start] == ("or",) else tokens[start:]


def _is_figurative(spot: Spot) -> bool:
    """Not there to be eaten: "pea-sized", "resembles breadcrumbs", "cake tin", "no eggs"."""
    is_suffix = spot.next in _CUE["after_figure"] and _CUE["new_clause"].isdisjoint(spot.after[1:2])
    if is_suffix or spot.previous in _CUE["absent"]:
        return True
    if spot.next in _CUE["tools"]:
        return spot.phrase[-1] not in _CUE["greases"]
    lead = spot.before
    if _SIMILE_ENDS.isdisjoint(lead):
        return False
    while lead and (is_harmless(lead[-1]) or lead[-1] in ("a", "an")):
        if lead[-1:] in _SIMILES or lead[-2:] in _SIMILES:
            break
        lead = lead[:-1]
    return lead[-1:] in _SIMILES or lead[-2:] in _SIMILES


def _is_served(spot: Spot) -> bool:
    """In a suggestion such as "serve with warm rolls"."""
    if _CUE["serving"].isdisjoint(spot.before) or spot.previous in _CUE["pointing"]:
        return False
    return not _CUE["beside"].isdisjoint(spot.before)


def _is_added(spot: Spot) -> bool:
    """Brought in as something new: "add dates", "top with jam"."""
    return spot.previous in _CUE["adding"]


def _is_optional(spot: Spot) -> bool:
    return not _CUE["optional"].isdisjoint(spot.before + spot.after)


def _points_back(spot: Spot) -> bool:
    """ "Add the milk" means the listed coconut milk, but "brush with milk" might not."""
    return spot.previous not in _CUE["introducing"] and spot.next not in _CUE["tools"]
