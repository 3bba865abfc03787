"""Fits what follows from the recipes alone, skipping those that have not changed."""

import numpy as np
import scipy.sparse as sp

from .data import Arrays, Catalogue, Ints
from .neighbours import NEIGHBOURS, champions, closest, nearest, padded
from .ragged import find
from .terms import (
    FOOD,
    digest,
    fit_vectors,
    stored_vectors,
    title_keys,
    vectorise,
)

# IDF is held still between complete fits, and goes stale once this share of recipes has changed.
STALE_SHARE = 0.1
SMALL = 2000  # recipes; a complete fit of so few takes no time
CHAMPIONS = 500  # recipes listed for each term, to find the neighbours of a fresh recipe


def fit_attributes(catalogue: Catalogue) -> dict[str, np.ndarray]:
    arrays = {
        "ids": np.asarray(catalogue.ids, np.int64),
        "minutes": np.asarray(catalogue.minutes, "f4"),
        "calories": np.asarray(catalogue.calories, "f4"),
        "author": np.asarray(catalogue.authors, np.int64),
        "published": np.asarray(catalogue.published, "f8"),
        "contents": np.asarray(catalogue.contents, np.int64),
    }
    for name, labels in (("cuisine", catalogue.cuisines), ("meal", catalogue.meals)):
        codes = {label: code for code, label in enumerate(sorted({"", *labels}))}
        arrays[name] = np.fromiter(map(codes.__getitem__, labels), np.int32)  # 0 is unknown
        arrays[f"{name}_names"] = np.array(list(codes))
    by_author = np.lexsort((-arrays["published"], arrays["author"]))
    by_author = by_author[arrays["author"][by_author] >= 0]
    authors, starts = np.unique(arrays["author"][by_author], return_index=True)
    starts = np.append(starts, len(by_author))
    return arrays | {"authors": authors, "author_starts": starts, "author_rows": by_author}


def fit_content(catalogue: Catalogue, previous: Arrays | None) -> dict[str, np.ndarray]:
    texts = zip(catalogue.titles, catalogue.foods, strict=True)
    fingerprints = digest("\n".join((title, *foods)) for title, foods in texts)
    if previous is not None and len(catalogue) > SMALL and len(previous["ids"]):
        old_rows = find(previous["ids"], catalogue.ids)
        old_rows[previous["fingerprint"][old_rows] != fingerprints] = -1
        kept = (old_rows >= 0).sum()
        changes = previous["changes"][0] + max(len(catalogue), len(previous["ids"])) - kept
        if changes <= STALE_SHARE * len(catalogue):
            updated = _updated(catalogue, previous, old_rows)
            return updated | {"fingerprint": fingerprints, "changes": np.array([changes])}
    return _complete(catalogue) | {"fingerprint": fingerprints, "changes": np.array([0])}


def _complete(catalogue: Catalogue) -> dict[str, np.ndarray]:
    vectors, terms, idf = fit_vectors(catalogue.titles, catalogue.foods)
    found, cosines = nearest(vectors, np.arange(len(catalogue)))
    return _stored(vectors, terms, idf, title_keys(catalogue.titles), found, cosines)


def _updated(catalogue: Catalogue, previous: Arrays, old_rows: Ints) -> dict[str, np.ndarray]:
    """`old_rows` gives each unchanged recipe's row in the previous snapshot, and -1 for others."""
    changed, same = np.flatnonzero(old_rows < 0), np.flatnonzero(old_rows >= 0)
    titles = [catalogue.titles[row] for row in changed.tolist()]
    foods = [catalogue.foods[row] for row in changed.tolist()]
    terms, idf = previous["terms"], previous["idf"]
    added, new_terms, new_idf = vectorise(titles, foods, terms, previous["term_order"], idf)
    old = stored_vectors(previous, added.shape[1])
    source = old_rows.copy()
    source[changed] = old.shape[0] + np.arange(len(changed))
    vectors = sp.vstack([old, added], "csr")[source]
    keys = np.concatenate([previous["title_key"], title_keys(titles)])[source]

    new_rows = np.full(old.shape[0] + 1, -1, np.int32)  # the last entry keeps padding as it is
    new_rows[old_rows[same]] = same
    found = new_rows[previous["content_rows"][old_rows]]
    cosines = np.where(found >= 0, previous["content_scores"][old_rows], 0)
    found[changed], cosines[changed] = nearest(vectors, changed)
    _introduce(changed, found, cosines)
    return _stored(
        vectors, np.append(terms, new_terms), np.append(idf, new_idf), keys, found, cosines
    )


def _introduce(changed: Ints, found: np.ndarray, cosines: np.ndarray) -> None:
    """Offer each changed recipe, in place, to its unchanged neighbours as a neighbour of theirs."""
    hosts, guests = found[changed].ravel(), np.repeat(changed, NEIGHBOURS)
    offered = (hosts >= 0) & ~np.isin(hosts, changed)
    hosts, places = np.unique(hosts[offered], return_inverse=True)
    values = cosines[changed].ravel()[offered].astype("f4")
    offers = sp.csr_array((values, (places, guests[offered])), (len(hosts), len(found)))
    guests, values = padded(offers)
    found[hosts], cosines[hosts] = closest(
        np.hstack([found[hosts], guests]), np.hstack([cosines[hosts], values])
    )


def _stored(
    vectors: sp.csr_array,
    terms: np.ndarray,
    idf: np.ndarray,
    keys: Ints,
    found: Ints,
    cosines: np.ndarray,
) -> dict[str, np.ndarray]:
    postings = champions(vectors, CHAMPIONS)
    return {
        "terms": terms,
        "term_order": np.argsort(terms),
        "is_food": np.strings.startswith(terms, FOOD),
        "idf": idf,
        "title_key": keys,
        "vector_starts": vectors.indptr,
        "vector_terms": vectors.indices,
        "vector_weights": vectors.data,
        "champion_starts": postings.indptr,
        "champion_rows": postings.indices,
        "champion_weights": postings.data,
        "content_rows": found,
        "content_scores": cosines.astype("f2"),
    }
