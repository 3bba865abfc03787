"""Bags of terms as sparse rows, with every pair of their words if wanted."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from recommender.core.ragged import find

MAX_TERM = 40


def phrase(parts: Sequence[str]) -> str:
    """A term of several words. It sorts before every word, and so stays out of the pairs."""
    return "_" + " ".join(parts)


@dataclass(frozen=True, slots=True)
class Terms:
    """Which of the sorted `names` each recipe has. `present` is (recipes, names)."""

    names: np.ndarray
    present: csr_array

    @classmethod
    def of(cls, recipes: Iterable[Iterable[str]]) -> "Terms":
        codes: dict[str, int] = defaultdict(count().__next__)
        columns, starts = array("i"), [0]
        for terms in recipes:
            columns.extend(map(codes.__getitem__, terms))
            starts.append(len(columns))
        names, places = np.unique(np.array(list(codes), f"S{MAX_TERM}"), return_inverse=True)
        present = _unit_rows(places[np.asarray(columns)], np.array(starts), len(names))
        present.sum_duplicates()
        present.data[:] = 1
        return cls(names, present)

    def __len__(self) -> int:
        return self.present.shape[0]

    def __getitem__(self, rows: np.ndarray) -> "Terms":
        return Terms(self.names, self.present[rows])

    def common(self, least: int) -> np.ndarray:
        """The sorted terms that at least so many recipes have."""
        return self.names[self.present.sum(axis=0) >= least]

    def common_pairs(self, terms: np.ndarray, least: int) -> np.ndarray:
        """The same for pairs of the words among `terms`, as keys: first * len(terms) + second."""
        keys, counts = np.unique(_word_pairs(self.rows(terms), terms)[0], return_counts=True)
        return keys[counts >= least]

    def rows(self, terms: np.ndarray) -> csr_array:
        """(recipes, terms). A row has unit length, less the share of terms that are unknown."""
        places = find(terms, self.names)[self.present.indices]
        return _unit_rows(places, self.present.indptr, len(terms))


def pair_rows(rows: csr_array, terms: np.ndarray, pairs: np.ndarray) -> csr_array:
    """(recipes, pairs), from the rows (recipes, terms) of their single terms."""
    if not len(pairs):
        return csr_array((rows.shape[0], 0), dtype=np.float32)
    keys, starts = _word_pairs(rows, terms)
    return _unit_rows(find(pairs, keys), starts, len(pairs))


def _word_pairs(rows: csr_array, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Keys of every unordered pair of words in a row, and where each row's keys start."""
    is_word = rows.indices >= np.searchsorted(terms, b"a")
    columns, bounds = rows.indices[is_word].astype(np.int64), _running(is_word)[rows.indptr]
    place = np.arange(len(columns))
    followers = np.repeat(bounds[1:], np.diff(bounds)) - place - 1
    starts = _running(followers)
    second = np.arange(starts[-1]) + np.repeat(place + 1 - starts[:-1], followers)
    return np.repeat(columns * len(terms), followers) + columns[second], starts[bounds]


def _unit_rows(columns: np.ndarray, starts: np.ndarray, width: int) -> csr_array:
    """Entries whose column is -1 count towards a row's length, and are then dropped."""
    sizes, known = np.diff(starts), columns >= 0
    values = np.repeat(np.maximum(sizes, 1).astype(np.float32) ** -0.5, sizes)
    places = columns[known].astype(np.int32), _running(known)[starts].astype(np.int32)
    return csr_array((values[known], *places), shape=(len(sizes), width))


def _running(counts: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(counts)])
