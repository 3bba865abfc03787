"""The foods that one line mentions, and how its words bear on each other."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from .food import TRAITS, listed, read_data
from .hierarchy import Claim
from .names import CUTS, VAGUE, Names
from .phrases import PAUSE, STOP, Tokens, phrase_set, token_set, tokenise

_WORDS = read_data("mentions.toml")
LINKS = token_set(_WORDS["links"]) | {PAUSE, STOP}
FLESH = frozenset(("meat", "fish", "shellfish"))
FLAVOURED = token_set(_WORDS["flavoured"])
_ASIDES = token_set(_WORDS["asides"])
_LIKENESS = token_set(_WORDS["likeness"])
_ORDINARY = token_set(_WORDS["ordinary"])
_MEASURES = {tokenise(word): frozenset(listed(foods)) for word, foods in _WORDS["measures"].items()}
_ONLY_LIKE = Claim(doubts=frozenset(TRAITS))


def _claim(entry: dict[str, str]) -> Claim:
    return Claim(*(frozenset(listed(entry.get(key, ""))) for key in ("drops", "doubts", "may")))


CLAIMS = {
    phrase: _claim(entry) for entry in _WORDS["claims"] for phrase in phrase_set(entry["words"])
}
CLAIM_OPENINGS = frozenset(phrase[0] for phrase in CLAIMS)
_STAND_INS = [
    (frozenset(listed(entry["by"])), frozenset(listed(entry["of"])), _claim(entry))
    for entry in _WORDS["stand_ins"]
]

# Where a phrase starts and ends, and its food, its claim, or None for a harmless idiom.
Match = tuple[int, int, str | Claim | None]


class Mention(NamedTuple):
    start: int
    end: int
    food: str
    phrase: Tokens
    claims: tuple[Claim, ...] = ()


def mentions_in(tokens: Tokens, matches: list[Match], names: Names) -> list[Mention]:
    found = list(_claimed(tokens, matches))
    if len(found) > 1:
        found = _in_context(tokens, _without_repeats(found, names), names)
        found = _without_measures(tokens, found)
    if "or" in tokens or "and" in tokens:
        found += _alternatives(tokens, found, names)
        found.sort(key=lambda mention: (mention.end, -len(mention.phrase)))
    return found


def to_buy(tokens: Tokens, mentions: list[Mention], names: Names) -> tuple[str, ...]:
    """The foods that a line asks for, without their flavours, packing or substitutes."""
    named = [m for m in mentions if m.food not in VAGUE]
    if not named:
        return ()
    asides = (index for index in range(named[0].end, len(tokens)) if tokens[index] in _ASIDES)
    aside = next(asides, len(tokens))
    heads: list[Mention] = []
    for mention in (m for m in named if m.start < aside):
        if heads and mention.end == heads[-1].end:
            continue  # the "chicken" of "chicken or beef stock", which is read as chicken stock
        if heads and FLAVOURED.union(_LIKENESS).issuperset(tokens[heads[-1].end : mention.start]):
            heads.pop()  # the "lemon" of "lemon yogurt"
        heads.append(mention)
    foods = dict.fromkeys(mention.food for mention in heads)
    broader = {kind for food in foods for kind in names.hierarchy.lineage(food)[1:]}
    return tuple(food for food in foods if food not in broader)


def _claimed(tokens: Tokens, matches: list[Match]) -> Iterator[Mention]:
    """The foods, each with the claims that stand directly before it and offer no choice."""
    active: tuple[Claim, ...] = ()
    reached, after_food = 0, False
    for start, end, meaning in matches:
        gap = tokens[reached:start]
        if (after_food and (gap or not isinstance(meaning, str))) or not LINKS.isdisjoint(gap):
            active = ()
        if isinstance(meaning, str):
            like = () if _LIKENESS.isdisjoint(tokens[end : end + 1]) else (_ONLY_LIKE,)
            yield Mention(start, end, meaning, tokens[start:end], active + like)
        elif meaning and not _offers_choice(gap, after_food) and meaning not in active:
            active += (meaning,)
        reached, after_food = end, isinstance(meaning, str)


def _offers_choice(gap: Tokens, after_food: bool) -> bool:
    """True in "regular or vegan mayo"; not in "butter or vegan butter" or "1/2 cup vegan mayo"."""
    return any(
        token == "or" and (not gap[index - 1].isdigit() if index else not after_food)
        for index, token in enumerate(gap)
    )


def _without_repeats(mentions: list[Mention], names: Names) -> list[Mention]:
    """One food for neighbouring words that name it: "cheddar cheese"."""
    lineage, kept = names.hierarchy.lineage, mentions[:1]
    for mention in mentions[1:]:
        last = kept[-1]
        if mention.start <= last.end and mention.food in lineage(last.food):
            kept[-1] = last._replace(end=mention.end)
        elif mention.start <= last.end and last.food in lineage(mention.food):
            kept[-1] = mention._replace(start=last.start)
        else:
            kept.append(mention)
    return kept


def _in_context(tokens: Tokens, mentions: list[Mention], names: Names) -> list[Mention]:
    """Within a clause, a cut belongs to the animal ("leg of veal"), and one food may stand in
    for another ("beef bacon")."""
    lineage = names.hierarchy.lineage
    clause_at = list(accumulate(token in LINKS and token != "of" for token in tokens))
    clauses: dict[int, list[Mention]] = {}
    for mention in mentions:
        clauses.setdefault(clause_at[mention.start], []).append(mention)
    kept = []
    for clause in clauses.values():
        kinds = {kind for m in clause if m.phrase not in CUTS for kind in lineage(m.food)}
        for mention in clause:
            if mention.phrase in CUTS and not FLESH.isdisjoint(kinds):
                continue
            own = lineage(mention.food)
            others = kinds.difference(own)
            more = [c for by, of, c in _STAND_INS if by & others and not of.isdisjoint(own)]
            kept.append(mention._replace(claims=(*mention.claims, *more)))
    return kept


def _without_measures(tokens: Tokens, mentions: list[Mention]) -> list[Mention]:
    """Drop the clove of "2 cloves of fresh garlic", but not of "garlic and cloves"."""
    foods = {mention.food for mention in mentions}

    def is_measure(mention: Mention) -> bool:
        around = tokens[max(mention.start - 1, 0) : mention.end + 1]
        measured = _MEASURES.get(mention.phrase, ())
        return not foods.isdisjoint(measured) and "and" not in around and "or" not in around

    return [mention for mention in mentions if not is_measure(mention)]


def _alternatives(tokens: Tokens, mentions: list[Mention], names: Names) -> list[Mention]:
    """Foods that borrow their last word: "soy or fish sauce", "oat milk (or regular)"."""
    found = []
    for mention in mentions:
        head = tokens[mention.end - 1]
        borrowers = {
            index: (head,) if tokens[index] in _ORDINARY else (tokens[index], head)
            for index in _earlier_choices(tokens, mention.start)
        } | dict.fromkeys(_ordinary_after(tokens, mention.end), (head,))
        found += [
            Mention(index, index + 1, names.foods[phrase], phrase)
            for index, phrase in borrowers.items()
            if phrase in names.foods
        ]
    return found


def _earlier_choices(tokens: Tokens, start: int) -> list[int]:
    """The last word of each earlier item in a list such as "soy, oyster or fish sauce"."""
    link = start - 1
    while link > 0 and tokens[link] not in LINKS and start - link < 6:
        link -= 1
    if link < 1 or tokens[link] not in ("or", "and"):
        return []
    return [index for index in range(max(link - 7, 0), link) if tokens[index + 1] in LINKS]


def _ordinary_after(tokens: Tokens, end: int) -> list[int]:
    return [
        index
        for index in range(end + 1, min(end + 5, len(tokens)))
        if tokens[index] in _ORDINARY
        and "or" in tokens[end:index]
        and LINKS.issuperset(tokens[index + 1 : index + 2])
    ]
