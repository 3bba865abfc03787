"""Which dish suits a day, given the rest of the week."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from kitchen.dishes import Candidates, Dish
from kitchen.models import Day

DAYS: list[str] = Day.values
WEEKNIGHTS = DAYS[:5]
QUICK, UNHURRIED = 35, 150  # minutes, on a weeknight and at the weekend
UNTIMED = 60

# Costs, on a scale where a member's first pick is 1 ahead of their tenth and 2 of their fortieth.
SLOW = 2.0  # for each doubling of the time beyond those above
WASTED = 1.0  # a quick dish at the weekend
SAME_CUISINE, SAME_BASE, SAME_SIDE = 0.7, 0.9, 0.4  # for each other day that has it
DAY_AFTER = 2.0  # multiplies those
SAME_WORDS = 3.0  # two lasagnes
ANOTHER_FAVOURITE = 0.7
NOT_A_MAIN, SLIGHT, DOUBTED = 1.5, 1.0, 1.5
SHARED, MOST_SHARED = 0.25, 3  # a gain for each fresh food that another day needs too


def choose(
    days: Sequence[str],
    week: Mapping[str, Dish],
    candidates: Candidates,
    passed: Sequence[int],
    never: Collection[int | None] = (),
) -> tuple[str, Dish] | None:
    """The best match of a dish with one of these free days.

    Recipes in `passed` come back only when there is no other, the earliest first.
    """
    planned = {dish.title for dish in week.values()}
    waits = {pk: place for place, pk in enumerate([*candidates.eaten, *passed], 1)}
    favourites = sum(dish.card.id in candidates.favourites for dish in week.values())
    leanings = Counter(dish.card.cuisine for dish in candidates.rows[0][:10])
    best: tuple[float, float, float] = (math.inf, 0, 0)
    chosen = None
    for row in candidates.rows:
        rank = 0
        for dish in row:
            if (pk := dish.card.id) in never or dish.title in planned:
                continue
            cost = math.log(rank + 5) + _drawbacks(dish) - _sharing(dish, week)
            cost += ANOTHER_FAVOURITE * favourites * (pk in candidates.favourites)
            rank += pk not in waits and not dish.light
            if (dish.light, waits.get(pk, 0), cost) >= best:
                continue  # what remains can only add to it
            leaning = leanings[dish.card.cuisine] or 1
            likeness = {day: _likeness(dish, other, leaning) for day, other in week.items()}
            for day in days:
                total = cost + _timing(dish, day) + _sameness(likeness, day)
                last_resort = dish.light or (day in WEEKNIGHTS and _minutes(dish) > UNHURRIED)
                if (option := (last_resort, waits.get(pk, 0), total)) < best:
                    best, chosen = option, (day, dish)
    return chosen


def _drawbacks(dish: Dish) -> float:
    return (
        NOT_A_MAIN * (dish.card.meal != "main")
        + SLIGHT * (not (dish.bases and dish.savoury))
        + DOUBTED * bool(dish.card.warning)
    )


def _minutes(dish: Dish) -> int:
    return dish.card.minutes or dish.card.estimated_minutes or UNTIMED


def _timing(dish: Dish, day: str) -> float:
    minutes = _minutes(dish)
    if day in WEEKNIGHTS:
        return SLOW * max(0, math.log2(minutes / QUICK))
    return SLOW * max(0, math.log2(minutes / UNHURRIED)) + WASTED * (minutes <= QUICK)


def _sharing(dish: Dish, week: Mapping[str, Dish]) -> float:
    shared = {food for other in week.values() for food in other.fresh & dish.fresh}
    return SHARED * min(len(shared), MOST_SHARED)


def _sameness(likeness: Mapping[str, float], day: str) -> float:
    return sum(
        alike * (DAY_AFTER if abs(DAYS.index(other) - DAYS.index(day)) == 1 else 1)
        for other, alike in likeness.items()
    )


def _likeness(one: Dish, other: Dish, leaning: int) -> float:
    """The more of a member's top picks are of one cuisine, the less they mind having it twice."""
    return (
        SAME_CUISINE / leaning * (bool(one.card.cuisine) and one.card.cuisine == other.card.cuisine)
        + SAME_BASE * (one.bases[:1] == other.bases[:1])
        + SAME_SIDE * len({*one.bases[1:]} & {*other.bases[1:]})
        + SAME_WORDS * len(one.title & other.title) / max(len(one.title | other.title), 1)
    )
