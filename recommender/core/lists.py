"""Turns scored candidates into lists that are allowed, varied and true to a member's cuisines."""

from collections.abc import Iterator, Sequence
from itertools import filterfalse, islice

import numpy as np

from .data import Bools, Floats, Ints, Keep
from .ragged import NO_ROWS
from .shelf import Shelf

NEAR_DUPLICATE = 0.8  # cosine
WINDOW = 24  # the least number of candidates that each pick is chosen among
BOLD_WINDOW = 72
FIRST_CHUNK, LARGEST_CHUNK = 64, 2000  # recipe ids in one question to `keep`
FADING = 0.85  # how much a pick still crowds its like, one place further down


class Gate:
    """Asks `keep` about each recipe at most once, and in few questions, as each is a query."""

    def __init__(self, keep: Keep) -> None:
        self._keep = keep
        self._answers: dict[int, bool] = {}

    def allowed(self, ids: Ints, order: Ints) -> Iterator[int]:
        """Those of `order`, which are places in `ids`, that may be shown."""
        recipes, size = ids[order].tolist(), FIRST_CHUNK
        for at, recipe in enumerate(recipes):
            if recipe not in self._answers:
                chunk = list(islice(filterfalse(self._answers.__contains__, recipes[at:]), size))
                self._answers.update(zip(chunk, self._keep(np.array(chunk)).tolist(), strict=True))
                size = min(4 * size, LARGEST_CHUNK)
            if self._answers[recipe]:
                yield int(order[at])


def varied(
    shelf: Shelf,
    rows: Ints,
    scores: Floats,
    order: Ints,
    gate: Gate,
    variety: float,
    quotas: Sequence[tuple[Bools, float]] = (),
    after: Ints = NO_ROWS,
    bold: Floats | None = None,
) -> Iterator[int]:
    """Yield places in `rows`, drawn from `order`, without near-duplicates, nor any of `after`.

    Each pick lowers the scores of recipes like it by up to `variety`. Each quota is a mask over
    `rows` with the share of every beginning of the list that it gets, while it has candidates.
    `bold` is added to the scores as far as `daring` says.
    Nothing depends on how many picks are taken, so a longer list begins with the shorter one.
    """
    masks = [*(mask for mask, _ in quotas), np.ones(len(rows), bool)]
    ids = shelf.attribute("ids", rows)
    queues = [gate.allowed(ids, order[mask[order]]) for mask in masks]
    shares = np.array([share for _, share in quotas])
    given = np.zeros(len(quotas))
    pool = _Pool(shelf, rows, after)
    window = WINDOW if bold is None else BOLD_WINDOW
    while True:
        owed = shares * (len(pool.picked) - len(after) + 1) - given
        turn = int(owed.argmax()) if owed.max(initial=0) > 0.99 else -1
        while (open_ := pool.open & masks[turn][pool.places]).sum() < window:
            if not (more := list(islice(queues[turn], window + WINDOW - open_.sum()))):
                break
            pool.add(more)
        if open_.any():
            values = scores[pool.places] - variety * pool.crowding
            if bold is not None:
                values += daring(len(pool.picked)) * bold[pool.places]
            place = pool.pick(int(np.where(open_, values, -np.inf).argmax()))
            given += [mask[place] for mask in masks[:-1]]
            yield place
        elif turn >= 0:
            shares[turn] = 0
        else:
            return


def daring(position: int) -> float:
    """From 0 at the head of each ten picks, where a miss costs most, to 1 at its end."""
    return (position % 10 / 9) ** 2


class _Pool:
    """The candidates in view, and how much the picks so far crowd each of them."""

    def __init__(self, shelf: Shelf, rows: Ints, picked: Ints) -> None:
        self._shelf, self._rows = shelf, rows
        self.places = np.zeros(0, int)
        self.open = np.zeros(0, bool)
        self.crowding = np.zeros(0)
        self.picked: list[int] = picked.tolist()  # rows

    def add(self, places: list[int]) -> None:
        """Bring more candidates into view, and drop those that can no longer be picked."""
        self.places = np.array(list(dict.fromkeys([*self.places[self.open].tolist(), *places])))
        in_view, done = self._rows[self.places], len(self.picked)
        rows = np.append(np.array(self.picked, int), in_view)
        cosines = self._shelf.cosines(rows, in_view)
        titles, cuisines, meals = (
            self._shelf.attribute(name, rows) for name in ("title_key", "cuisine", "meal")
        )
        distinct = (cosines < NEAR_DUPLICATE) & (titles[:, None] != titles[done:])
        likeness = cosines + 0.1 * (_same(cuisines, done) + _same(meals, done))
        self.open = distinct[:done].all(axis=0)
        self.crowding = FADING ** np.arange(done)[::-1] @ likeness[:done]
        self._distinct, self._likeness = distinct[done:], likeness[done:]

    def pick(self, at: int) -> int:
        self.open &= self._distinct[at]
        self.crowding = FADING * self.crowding + self._likeness[at]
        self.picked.append(int(self._rows[self.places[at]]))
        return int(self.places[at])


def _same(codes: Ints, start: int) -> Floats:
    """Where each code is known and equals each of those from `start` on."""
    return ((codes[:, None] == codes[start:]) & (codes[start:] > 0)).astype("f4")
