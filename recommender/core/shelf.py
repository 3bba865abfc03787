"""A snapshot's recipes and the fresh ones, read as one catalogue.

Inside the core a recipe is known by its row. Fresh recipes take the rows after the snapshot's.
"""

import numpy as np
import scipy.sparse as sp

from recipes.parsing.cuisines import lineage

from .data import Arrays, Bools, Catalogue, Floats, Ints
from .ragged import NO_ROWS, Tally, best, distinct, find, spans
from .terms import FOOD, title_keys, vectorise

SHORTLIST = 150


class Shelf:
    def __init__(self, arrays: Arrays, fresh: Catalogue | None = None) -> None:
        self.arrays = arrays
        self.size = len(arrays["ids"])
        self.width = len(arrays["terms"])
        self.cuisines: list[str] = arrays["cuisine_names"].tolist()
        self.is_food = arrays["is_food"]
        self.fresh_rows = NO_ROWS
        self._fresh: dict[str, np.ndarray] = {"ids": NO_ROWS}
        if fresh is not None and len(new := np.flatnonzero(find(arrays["ids"], fresh.ids) < 0)):
            self._add(fresh, new)

    def _add(self, fresh: Catalogue, new: Ints) -> None:
        titles, foods = [fresh.titles[i] for i in new], [fresh.foods[i] for i in new]
        vocabulary = (self.arrays[name] for name in ("terms", "term_order", "idf"))
        vectors, new_terms, _ = vectorise(titles, foods, *vocabulary)
        self.is_food = np.append(self.is_food, np.strings.startswith(new_terms, FOOD))
        self.cuisines += sorted(set(fresh.cuisines) - set(self.cuisines))
        meals = self.arrays["meal_names"].tolist()
        meals += sorted(set(fresh.meals) - set(meals))
        self.width = vectors.shape[1]
        self.fresh_rows = self.size + np.arange(len(new))
        self._fresh = {
            "ids": fresh.ids[new],
            "minutes": fresh.minutes[new],
            "calories": fresh.calories[new],
            "author": fresh.authors[new],
            "published": fresh.published[new],
            "contents": fresh.contents[new],
            "cuisine": np.array([self.cuisines.index(fresh.cuisines[i]) for i in new]),
            "meal": np.array([meals.index(fresh.meals[i]) for i in new]),
            "title_key": title_keys(titles),
            "vector_starts": vectors.indptr,
            "vector_terms": vectors.indices,
            "vector_weights": vectors.data,
        }

    def rows_of(self, ids: Ints) -> Ints:
        """The row of each recipe id, or -1."""
        rows = find(self.arrays["ids"], ids)
        if len(self.fresh_rows):
            places = find(self._fresh["ids"], ids)
            rows = np.where(places >= 0, self.size + places, rows)
        return rows

    def attribute(self, name: str, rows: Ints) -> np.ndarray:
        """Something that recipes say about themselves, such as "minutes"."""
        if not len(self.fresh_rows):
            return self.arrays[name][rows]
        fresh = rows >= self.size
        values = np.empty(len(rows), self.arrays[name].dtype)
        values[~fresh] = self.arrays[name][rows[~fresh]]
        values[fresh] = self._fresh[name][rows[fresh] - self.size]
        return values

    def figure(self, name: str, rows: Ints) -> np.ndarray:
        """Something that ratings say about recipes, such as "trend"."""
        return self.arrays[name][self.rated(rows)]

    def rated(self, rows: Ints) -> Ints:
        """Rows in the arrays fitted on ratings, where all fresh recipes share a blank one."""
        return np.minimum(rows, self.size)

    def in_cuisine(self, slug: str, rows: Ints) -> Bools:
        """Which recipes are of a cuisine, or of one within it."""
        codes = self.attribute("cuisine", rows)
        within = np.zeros(len(self.cuisines), bool)
        for code in np.flatnonzero(np.bincount(codes)):
            within[code] = slug in lineage(self.cuisines[code])
        return within[codes]

    def trending_in(self, slug: str) -> Ints:
        region = find(self.arrays["regions"], np.array([slug]))
        return self.arrays["region_rows"][
            spans(self.arrays["region_starts"], region[region >= 0])[1]
        ]

    def latest(self, count: int | None = None) -> Ints:
        """All fresh recipes and then up to `count` more, newest first."""
        return np.append(self.fresh_rows[::-1], self.arrays["list_new"][:count])

    def entries(self, rows: Ints) -> tuple[Ints, Ints, Floats]:
        """The TF-IDF entries of some recipes: each one's place in `rows`, term and weight."""
        if rows.max(initial=-1) < self.size:
            return _entries(self.arrays, rows)
        old, new = np.flatnonzero(rows < self.size), np.flatnonzero(rows >= self.size)
        owners, terms, weights = _entries(self.arrays, rows[old])
        more = _entries(self._fresh, rows[new] - self.size)
        owners = np.append(old[owners], new[more[0]])
        order = np.argsort(owners, kind="stable")
        return owners[order], np.append(terms, more[1])[order], np.append(weights, more[2])[order]

    def vectors(self, rows: Ints) -> sp.csr_array:
        """Shape (rows, terms)."""
        return _matrix(*self.entries(rows), (len(rows), self.width))

    def blend(self, rows: Ints, weights: Floats) -> Floats:
        """The weighted sum of some recipes' vectors, of shape (terms,)."""
        owners, terms, values = self.entries(rows)
        blended = np.zeros(self.width, "f4")
        np.add.at(blended, terms, (values * weights[owners]).astype("f4"))
        return blended

    def cosines(self, rows: Ints, others: Ints) -> Floats:
        """Shape (rows, others), for a short list of `others`."""
        owners, terms, weights = self.entries(others)
        columns = np.zeros(self.width, np.int32)
        used = distinct(terms)
        columns[used] = np.arange(1, len(used) + 1)  # column 0 takes the terms that `others` lack
        right = np.zeros((len(used) + 1, len(others)), "f4")
        right[columns[terms], owners] = weights
        owners, terms, weights = self.entries(rows)
        return _matrix(owners, columns[terms], weights, (len(rows), len(right))) @ right

    def alike(self, row: int) -> tuple[Ints, Floats]:
        """Recipes with similar ingredients and titles, and their cosines, best first.

        Reaches further than the stored neighbours, and works for a fresh recipe.
        """
        own = np.array([row])
        _, terms, weights = self.entries(own)
        known = terms < len(self.arrays["terms"])
        owners, places = spans(self.arrays["champion_starts"], terms[known])
        products = weights[known][owners] * self.arrays["champion_weights"][places]
        shortlist = Tally(self.arrays["champion_rows"][places], products).best(SHORTLIST)
        stored = self.arrays["content_rows"][row] if row < self.size else NO_ROWS
        rows = np.setdiff1d(np.concatenate([shortlist, stored, self.fresh_rows]), [row, -1])
        cosines = self.vectors(rows) @ self.blend(own, np.ones(1))
        order = best(cosines, int(np.count_nonzero(cosines)))
        return rows[order], cosines[order]

    def also_liked(self, rows: Ints) -> tuple[Ints, Ints, Floats]:
        """Item-item neighbours: each one's recipe as a place in `rows`, own row and correlation."""
        owners, places = spans(self.arrays["also_starts"], self.rated(rows))
        return owners, self.arrays["also_rows"][places], self.arrays["also_scores"][places]

    def factors(self, rows: Ints) -> Floats:
        """Latent factors (rows, rank); zeros for recipes with too few likes."""
        return self.arrays["latent_factors"][self.figure("latent_slot", rows)]

    def directions(self, rows: Ints) -> Floats:
        """The same at unit length, which leaves out how popular a recipe is."""
        factors = self.factors(rows)
        return factors / (np.sqrt(np.vecdot(factors, factors))[:, None] + 1e-6)


def _matrix(owners: Ints, columns: Ints, weights: Floats, shape: tuple[int, int]) -> sp.csr_array:
    starts = np.searchsorted(owners, np.arange(shape[0] + 1)).astype(columns.dtype)
    return sp.csr_array((weights, columns, starts), shape)


def _entries(vectors: Arrays, rows: Ints) -> tuple[Ints, Ints, Floats]:
    owners, places = spans(vectors["vector_starts"], rows)
    return owners, vectors["vector_terms"][places], vectors["vector_weights"][places]
