"""A person's rows of recipes, for the home page, the API and the command alike."""

import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
from django.http import HttpRequest

from accounts.models import Member
from recipes import cards, marks, restrictions
from recipes.cards import Card
from recipes.parsing.cuisines import cuisine_name
from recipes.restrictions import Restrictions
from recipes.search import finding
from recommender import history, live, wording
from recommender.core.data import Bools, Ints, Keep, Pick, Reason, Why
from recommender.core.serving import Recommender

HOME = {
    "top_picks": "Top picks for you",
    "discover": "Discover",
    "because_you_liked": "Because you liked {}",
    "quick": "Quick tonight",
    "cuisine": "More {} for you",
    "trending": "Trending",
    "new": "New here",
    "cook_again": "Cook again",
}
ROWS = (*HOME, "welcome")
ROW_LENGTH, LATER_ROWS, SHORTEST_ROW = 12, 8, 3
POPULAR_DEPTH = 2000
SHOWN = "palate.shown"  # the key in request.META


@dataclass(frozen=True)
class Row:
    key: str
    title: str
    cards: list[Card]


class Shown(NamedTuple):
    version: int  # of the models; 0 before the first training
    rows: dict[str, list[int]]


def keeping(theirs: Restrictions) -> Keep:
    """Asks the database, so a snapshot never shows what has since been hidden or removed."""

    def keep(ids: Ints) -> Bools:
        return np.isin(ids, list(cards.allowed(ids.tolist(), theirs)))

    return keep


def for_member(member: Member | None) -> "Feed":
    models = live.models()
    recommender = models.recommender() if models else None
    past, theirs = history.of_member(member), restrictions.of(member)
    return Feed(past, theirs, recommender, version=models.version if models else 0)


class Feed:
    def __init__(
        self,
        past: history.Past,
        theirs: Restrictions,
        recommender: Recommender | None,
        model: str = "default",
        version: int = 0,
    ) -> None:
        self._past, self._restrictions, self._version = past, theirs, version
        known = replace(past.history, avoids=marks.as_bits(theirs.hidden))
        self._scored = recommender.feed(known, keeping(theirs), model) if recommender else None
        self.personal = bool(len(past.times) or past.history.cuisines)

    def home(self) -> list[Row]:
        """Every row that has enough in it. No recipe is in two."""
        chosen: dict[str, list[Pick]] = {}
        shown: set[int] = set()
        for key in HOME:
            picks = self.picks(key, LATER_ROWS if chosen else ROW_LENGTH, shown)
            if len(picks) >= (1 if key in ("top_picks", "cook_again") else SHORTEST_ROW):
                chosen[key] = picks
                shown.update(pick.recipe for pick in picks)
        found = {card.id: card for card in self.cards(list(chain(*chosen.values())))}
        return [
            Row(
                key, self.title(key), [found[pick.recipe] for pick in picks if pick.recipe in found]
            )
            for key, picks in chosen.items()
        ]

    def title(self, row: str) -> str:
        if row == "top_picks" and not self.personal:
            return "A good place to start"
        if row == "because_you_liked":
            return HOME[row].format(self._liked.title if self._liked else "it")
        return HOME.get(row, "Dishes to like").format(cuisine_name(self._cuisine or "favourites"))

    def picks(self, row: str, n: int, without: Collection[int] = ()) -> list[Pick]:
        if row == "cook_again":
            again = self._past.worth_cooking_again(time.time())
            return self._first(again, n, without, Why.AGAIN)
        picks = self._ranked(row, n, without)
        if len(picks) < n and row in ("top_picks", "welcome"):
            seen = {
                *without,
                *(pick.recipe for pick in picks),
                *self._past.history.recipes.tolist(),
            }
            popular = finding.popular(self._restrictions, min(len(seen) + 3 * n, POPULAR_DEPTH))
            picks += self._first(popular, n - len(picks), seen, Why.POPULAR, beside=picks)
        return picks

    def cards(self, picks: Sequence[Pick]) -> list[Card]:
        return wording.with_reasons(picks, self._restrictions)

    def breakdown(self, pick: Pick) -> dict[str, float]:
        """The parts of a top pick's score. A popular recipe that only fills the row has none."""
        return self._scored.breakdown(pick.recipe) if self._scored and pick.score else {}

    def note_shown(self, request: HttpRequest, rows: Mapping[str, Sequence[Card]]) -> None:
        """Leave what is being served on the request, for whatever counts the feed's use."""
        ids = {key: [card.id for card in row] for key, row in rows.items()}
        request.META[SHOWN] = Shown(self._version, ids)

    def _ranked(self, row: str, n: int, without: Collection[int]) -> list[Pick]:
        if self._scored is None:
            return []
        if row == "because_you_liked":
            return self._scored.because_you_liked(self._liked.id, n, without) if self._liked else []
        if row == "cuisine":
            return self._scored.cuisine(self._cuisine, n, without) if self._cuisine else []
        return getattr(self._scored, row)(n, without)

    def _first(
        self,
        ids: Iterable[int],
        n: int,
        without: Collection[int],
        why: Why,
        beside: Sequence[Pick] = (),
    ) -> list[Pick]:
        """The first that may be shown, each title once."""
        taken = [pick.recipe for pick in beside]
        wanted = [pk for pk in ids if pk not in without][: 3 * n + 20]
        by_title: dict[str, int] = {}
        for card in cards.cards([*taken, *wanted], self._restrictions):
            by_title.setdefault(card.title.casefold(), card.id)
        return [Pick(pk, 0, Reason(why)) for pk in by_title.values() if pk not in taken][:n]

    @cached_property
    def _liked(self) -> Card | None:
        liked = self._scored.liked_recipes() if self._scored else []
        return next(iter(cards.cards(liked, self._restrictions)), None)

    @cached_property
    def _cuisine(self) -> str | None:
        return next(iter(self._scored.favourite_cuisines() if self._scored else []), None)
