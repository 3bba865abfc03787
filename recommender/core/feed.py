"""One member's rows, all cut from one scoring of the candidates."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from itertools import islice

import numpy as np

from recipes.parsing.durations import QUICK_MINUTES

from .data import Bools, Floats, Ints, Keep, Pick, Reason, Why
from .lists import NEAR_DUPLICATE, Gate, varied
from .member import Member
from .models import MODELS
from .ragged import NO_ROWS, Tally, best, distinct, find, scrambled
from .reasons import PERSONAL, RECOGNISABLE, explain

AVERSION = 5.0  # what a recipe identical to a disliked one loses. A promise, so it is not learned
VARIETY, VARIETY_FOR_STRANGERS, VARIETY_IN_WELCOME = 0.5, 2.0, 8.0
BOLD_FROM = 5  # likes
THE_REST = 0.2  # the share of a row that favourite cuisines leave to others
FOR_A_ROW = 60  # candidates that a narrow row brings along
WIDE = 12  # times as many candidates, once foods to avoid or long scrolling have used up the first


class _Scored:
    """Candidates, with the parts of their scores."""

    def __init__(self, member: Member, model: str, rows: Ints) -> None:
        self.rows = rows = rows[member.may_get(rows)]
        self.ids = member.shelf.attribute("ids", rows)
        self.parts = MODELS[model].score(member, rows)
        self.aversion = np.zeros(len(rows))
        if model == "default":
            self.aversion = AVERSION * member.resemblance_to_dislikes(rows)
        self.scores = sum(self.parts.values()) - self.aversion + 1e-9 * scrambled(self.ids)


# What a row makes of some candidates: which of them belong in it, and their scores there.
Subject = Callable[[_Scored], tuple[Bools | bool, Floats]]


class Feed:
    """Every row takes a length and recipe ids to leave out, and may come back shorter."""

    def __init__(self, member: Member, keep: Keep, model: str) -> None:
        self._member, self._shelf, self._model = member, member.shelf, model
        self._gate = Gate(keep)
        # The other models are there to be compared, so their order is left alone.
        self._default = model == "default"
        self._variety = self._default * (VARIETY if len(member.likes) else VARIETY_FOR_STRANGERS)

    def top_picks(self, n: int = 10, without: Collection[int] = ()) -> list[Pick]:
        return self._row(n, without, lambda some: (True, some.scores), personal=True)

    def discover(self, n: int = 10, without: Collection[int] = ()) -> list[Pick]:
        """The best picks outside the most-rated 1% of recipes."""

        def subject(some: _Scored) -> tuple[Bools, Floats]:
            return ~self._shelf.figure("head", some.rows), some.scores

        return self._row(n, without, subject, personal=True)

    def quick(self, n: int = 10, without: Collection[int] = ()) -> list[Pick]:
        def subject(some: _Scored) -> tuple[Bools, Floats]:
            minutes = self._shelf.attribute("minutes", some.rows)
            return (minutes > 0) & (minutes <= QUICK_MINUTES), some.scores

        return self._row(n, without, subject)

    def cuisine(self, slug: str, n: int = 10, without: Collection[int] = ()) -> list[Pick]:
        """The best picks of one of `favourite_cuisines`."""
        return self._row(
            n, without, lambda some: (self._shelf.in_cuisine(slug, some.rows), some.scores)
        )

    def trending(self, n: int = 10, without: Collection[int] = ()) -> list[Pick]:
        """Empty on a site where nothing has been liked."""

        def subject(some: _Scored) -> tuple[Bools, Floats]:
            trend = self._shelf.figure("trend", some.rows)
            return trend > 0, np.log(trend + 1e-9) - some.aversion

        return self._row(n, without, subject, reason=Reason(Why.TRENDING))

    def new(self, n: int = 10, without: Collection[int] = ()) -> list[Pick]:
        """The latest recipes, with a nudge for those to the member's taste."""
        latest = self._member.latest(FOR_A_ROW * WIDE)
        places = Tally(latest, np.arange(len(latest)) + 1)

        def subject(some: _Scored) -> tuple[Bools, Floats]:
            place = places.of(some.rows)
            within = FOR_A_ROW + len(self._shelf.fresh_rows) if some is self._near else len(latest)
            scores = 0.2 * some.scores - np.log1p(place) - some.aversion
            return (place > 0) & (place <= within), scores

        return self._row(n, without, subject, reason=Reason(Why.NEW))

    def because_you_liked(
        self, recipe: int, n: int = 10, without: Collection[int] = ()
    ) -> list[Pick]:
        """Recipes like one of `liked_recipes`."""
        liked = self._shelf.rows_of(np.array([recipe]))
        if liked[0] < 0:
            return []
        rows, cosines = self._shelf.alike(liked[0])
        others = self._shelf.attribute("title_key", rows) != self._shelf.attribute(
            "title_key", liked
        )
        alike = rows[others & (cosines >= RECOGNISABLE) & (cosines < NEAR_DUPLICATE)]

        def subject(some: _Scored) -> tuple[bool, Floats]:
            return True, 10 * Tally(rows, cosines).of(some.rows) + 0.5 * some.scores - some.aversion

        among = _Scored(self._member, self._model, alike)
        return self._row(n, without, subject, reason=Reason(Why.SIMILAR, recipe), among=among)

    def welcome(self, n: int = 24, without: Collection[int] = ()) -> list[Pick]:
        """Well-liked dishes that differ as much as they can, for a new member to choose from."""
        return self._row(
            n,
            without,
            lambda some: (True, some.scores),
            personal=True,
            variety=VARIETY_IN_WELCOME,
        )

    def liked_recipes(self) -> list[int]:
        """The few recent likes that weigh most, for `because_you_liked`. Check that they show."""
        seeds = self._member.seeds[best(self._member.seed_weights, 3)]
        return self._shelf.attribute("ids", seeds).tolist()

    def favourite_cuisines(self) -> list[str]:
        return list(self._member.cuisine_shares)

    def breakdown(self, recipe: int) -> dict[str, float]:
        """The parts of a top pick's score, by reason."""
        one = _Scored(self._member, self._model, self._shelf.rows_of(np.array([recipe])))
        parts = {why.value: float(part[0]) for why, part in one.parts.items()}
        return parts | {"dislikes": -float(one.aversion[0])}

    @cached_property
    def _near(self) -> _Scored:
        return _Scored(self._member, self._model, self._proposed(1))

    @cached_property
    def _far(self) -> _Scored:
        rows = self._proposed(WIDE)
        return _Scored(self._member, self._model, rows[find(self._near.rows, rows) < 0])

    def _proposed(self, reach: int) -> Ints:
        member, few = self._member, FOR_A_ROW * reach
        lists = [
            *map(self._shelf.trending_in, member.cuisine_shares),
            *(member.arrays[f"list_{name}"] for name in ("trending", "tail", "quick")),
        ]
        proposed = [
            *MODELS[self._model].candidates(member, reach),
            *(member.first_suiting(rows, few) for rows in lists),
            member.latest(few),
        ]
        return distinct(np.concatenate(proposed))

    def _rounds(self) -> Iterator[_Scored]:
        yield self._near
        yield self._far

    def _quotas(self, some: _Scored) -> list[tuple[Bools, float]]:
        """Who may fill each favourite cuisine's share; and last, a share for all other dishes."""
        if not (shares := self._member.cuisine_quotas):
            return []
        members = np.array([self._shelf.in_cuisine(slug, some.rows) for slug in shares])
        masks = np.vstack([members, ~members.any(axis=0)]) & (some.aversion < AVERSION / 4)
        rest = min(THE_REST, 1 - sum(shares.values()))
        return list(zip(masks, [*shares.values(), rest], strict=True))

    def _bold(self, some: _Scored) -> Floats | None:
        """Takes back what is the same for everyone, on a site where taste alone does well."""
        (boldness,) = self._member.arrays["boldness"]
        if not boldness or len(self._member.likes) < BOLD_FROM:
            return None
        return -boldness * np.sum(
            [part for why, part in some.parts.items() if why not in PERSONAL], 0
        )

    def _row(
        self,
        n: int,
        without: Collection[int],
        subject: Subject,
        *,
        reason: Reason | None = None,
        personal: bool = False,
        variety: float | None = None,
        among: _Scored | None = None,
    ) -> list[Pick]:
        variety = self._variety if variety is None else variety
        personal &= self._default
        left_out = np.sort(np.fromiter(without, np.int64))
        picks: list[Pick] = []
        taken = NO_ROWS
        for some in [among] if among else self._rounds():
            belongs, scores = subject(some)
            order = np.flatnonzero((find(left_out, some.ids) < 0) & belongs)
            order = order[np.argsort(-scores[order], kind="stable")]
            masks, bold = (self._quotas(some), self._bold(some)) if personal else ([], None)
            chosen = varied(
                self._shelf, some.rows, scores, order, self._gate, variety, masks, taken, bold
            )
            places: Ints = np.fromiter(islice(chosen, n - len(picks)), int)
            if reason:
                reasons = [reason] * len(places)
            else:
                by_quota = sum((mask[places] for mask, _ in masks[:-1]), 0 * places) > 0
                reasons = explain(self._member, some.rows, some.parts, places, by_quota)
            picks += map(Pick, some.ids[places].tolist(), scores[places].tolist(), reasons)
            taken = some.rows[places]
            if len(picks) == n:
                break
        return picks
