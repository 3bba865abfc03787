"""A recipe's steps as a few numbers, most of them ways of adding up its minutes."""

from collections import defaultdict
from collections.abc import Sequence
from math import log1p
from typing import NamedTuple

from recommender.core.quick import guesses
from recommender.core.quick.steps import Kind, read

SETTING_UP = 8
UNTIMED_OVEN = 10
LONG_ADVICE = 60  # "keeps for a day" is no part of the time, but "may need 10 minutes more" is

_OVEN = frozenset(("bake", "roast", "oven"))


class Figures(NamedTuple):
    times: list[float]  # minutes, with those of cooking first
    signs: list[float]  # of more work, or less
    floor: float  # minutes of the longest step that cannot be skipped


def figures(title: str, ingredients: int, steps: Sequence[str]) -> tuple[Figures, set[str]]:
    """The steps' terms come too, as finding them is much of the work."""
    reading = read(steps)
    instructions = {sentence: guesses.terms(sentence) for sentence in reading.untimed}
    step_terms = guesses.terms(" ".join(reading.timed)).union(*instructions.values())

    total: defaultdict[Kind, float] = defaultdict(float)
    for each in reading.mentions:
        if each.required or each.most < LONG_ADVICE:
            total[each.kind] += (each.least + each.most) / 2
    cooking = total["cooking"] + 2 * total["twice"] + total["meanwhile"] / 2
    waiting = total["waiting"]
    on_heat = [each.most for each in reading.mentions if each.required and each.kind != "waiting"]

    length, oven = sum(map(len, steps)), not _OVEN.isdisjoint(step_terms)
    untimed_oven = oven and cooking < 5
    untimed = guesses.for_untimed(instructions)
    handling, dish = guesses.for_handling(step_terms), guesses.for_dish(title)
    # Rules of thumb, which the models correct. Cooks count only part of their waiting.
    given = SETTING_UP + ingredients + length / 200 + cooking + waiting / 2
    guessed = max(given + UNTIMED_OVEN * untimed_oven + 0.7 * (untimed + handling + dish), 0)

    sizes = map(log1p, (ingredients, length, len(on_heat), untimed))
    longest = reading.longest_required
    times = [cooking, max(on_heat, default=0), waiting, given, guessed]
    signs = [*sizes, oven, untimed_oven, handling, dish]
    return Figures(times, signs, longest.least if longest else 0), step_terms
