"""The default model against two published random forests, on recipes that none of them saw."""

import time
from collections.abc import Callable, Sequence

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import f1_score
from sklearn.model_selection import GridSearchCV

from recipes.parsing.durations import QUICK_MINUTES
from recipes.parsing.words import words
from recommender.core.comparison import Comparison, Entry, Table, TooLittleData
from recommender.core.quick.estimator import Estimator
from recommender.core.quick.features import TIME_WORDS, Method
from recommender.core.quick.fitting import fit, inliers
from recommender.core.quick.steps import contradiction

MIN_OF_EACH = 40
MIN_WITH_STEPS = 200
FOLDS = 5
ENOUGH_HELD_OUT = 4000
MAX_SEARCHED = 4000
GRID = {"max_depth": [5, 10, 20], "min_samples_leaf": [2, 10]}
PERMUTATIONS = 10_000

# Given the rows to train on and to test, says which of the latter are quick.
Model = Callable[[np.ndarray, np.ndarray], np.ndarray]


def compare(methods: Sequence[Method], minutes: Sequence[int]) -> Comparison:
    stated = np.asarray(minutes)
    quick = stated <= QUICK_MINUTES
    if min(quick.sum(), (~quick).sum()) < MIN_OF_EACH:
        raise TooLittleData(
            f"This needs {MIN_OF_EACH} recipes that state {QUICK_MINUTES} minutes or less, and"
            f" {MIN_OF_EACH} that state more; the site has {quick.sum()} and {(~quick).sum()}."
        )
    with_steps = np.flatnonzero([bool(method.steps) for method in methods])
    by_steps = len(with_steps) >= MIN_WITH_STEPS
    folds = _folds(with_steps if by_steps else np.arange(len(methods)))
    held = np.concatenate(folds)
    splits = [(np.setdiff1d(np.arange(len(methods)), fold), fold) for fold in folds]

    estimated = np.full(len(methods), np.nan)

    def default(train: np.ndarray, test: np.ndarray) -> np.ndarray:
        estimator = Estimator(fit([methods[row] for row in train], stated[train].tolist()))
        estimates = estimator.predict([methods[row] for row in test])
        estimated[test] = [estimate.minutes or np.nan for estimate in estimates]
        return np.array([estimate.quick for estimate in estimates])

    columns = np.array(list(map(_forest_columns, methods)), np.float32)
    models: dict[str, tuple[str, Model]] = {
        "default": (
            "Ridge regression on the times that the steps give or imply and the words of the recipe"
            " and its reviews, with a threshold chosen for precision.",
            default,
        ),
        "forest": (
            "A random forest on ingredient count, rating and calories.",
            _forest(columns[:, :3], stated, search=False),
        ),
        "tuned-forest": (
            "That forest with review count and review keywords, tuned by a five-fold grid search.",
            _forest(columns, stated, search=True),
        ),
    }
    tested = [methods[row] for row in held]
    quick = quick[held]
    # "Ten minutes" above "chill overnight" is a wrong label, which no model should be held to.
    sound = ~(quick & [bool(contradiction(QUICK_MINUTES, method.steps)) for method in tested])
    entries, called = [], {}
    for name, (method, model) in models.items():
        started = time.process_time()
        called[name] = np.concatenate([model(train, test) for train, test in splits])
        scores, errors = _scores(quick, called[name], sound)
        entries.append(Entry(name, method, scores, errors, time.process_time() - started))

    calls = called["default"] & sound
    five_stars = np.array([method.rating_mean == 5 for method in tested])
    return Comparison(
        f"{len(held):,} recipes{' with steps' * by_steps}, held out a fifth at a time. Quick is"
        f" {QUICK_MINUTES} minutes or less. Outliers are left out of training, but are scored."
        f" {(~sound).sum():,} of the {quick.sum():,} that state a quick time have a step that alone"
        " takes far longer, such as chilling overnight. Every model is scored without those, and"
        ' again with them, "as stated". The default finds such steps by the same rule, and never'
        " calls them quick.",
        entries,
        {"The default's calls": _confusion(quick[sound], calls[sound])}
        | _shuffles(quick[calls], five_stars[calls]),
        [
            _five_star_note(quick[calls], five_stars[calls]),
            *_minutes_note(estimated[held], stated[held]),
        ],
    )


def permutation_test(right: np.ndarray, in_group: np.ndarray) -> float:
    """The two-sided p-value for a group being right as often as the rest."""
    gaps = np.abs(_gaps(right, in_group))
    return float(np.mean(gaps >= gaps[-1]))


def _gaps(right: np.ndarray, in_group: np.ndarray) -> np.ndarray:
    """The group's lead over the rest, times both their sizes: shuffled, and last as observed."""
    size, hits = in_group.sum(), right.sum()
    # Shuffling the group's labels draws its hits from this distribution.
    shuffled = np.random.default_rng(0).hypergeometric(hits, len(right) - hits, size, PERMUTATIONS)
    return np.append(shuffled, right[in_group].sum()) * len(right) - hits * size


def _shuffles(right: np.ndarray, five_stars: np.ndarray) -> dict[str, Table]:
    if five_stars.all() or not five_stars.any():
        return {}
    gaps = _gaps(right, five_stars) / (five_stars.sum() * (~five_stars).sum())
    rows: list[list[str | float]] = [
        [gap, int(np.sum(gaps[:-1] == gap)), int(gap == gaps[-1])]
        for gap in np.unique(gaps).tolist()
    ]
    columns = ["Five-star recipes' lead in precision", "Shuffles", "Observed"]
    return {"The permutation test": Table(columns, rows)}


def _folds(rows: np.ndarray) -> list[np.ndarray]:
    folds = np.array_split(np.random.default_rng(0).permutation(rows), FOLDS)
    return folds[: -(-ENOUGH_HELD_OUT // len(folds[0]))]


def _forest_columns(method: Method) -> list[float]:
    said = set(words(method.reviews))
    figures = [len(method.ingredients), method.rating_mean or 0, method.calories or 0]
    return [*figures, method.review_count, *(word in said for word in sorted(TIME_WORDS))]


def _forest(columns: np.ndarray, minutes: np.ndarray, *, search: bool) -> Model:
    quick = minutes <= QUICK_MINUTES

    def model(train: np.ndarray, test: np.ndarray) -> np.ndarray:
        train = np.random.default_rng(0).permutation(train[inliers(minutes[train])])
        forest = RandomForestClassifier(30, random_state=0)
        if search:
            some = train[:MAX_SEARCHED]
            grid = GridSearchCV(forest, GRID, cv=5, refit=False).fit(columns[some], quick[some])
            forest.set_params(**grid.best_params_)
        return forest.fit(columns[train], quick[train]).predict(columns[test])

    return model


def _scores(
    quick: np.ndarray, called: np.ndarray, sound: np.ndarray
) -> tuple[dict[str, float], dict[str, float]]:
    """Scores, and the standard errors of those that are shares."""
    right = quick == called
    outcomes = {
        "accuracy": right[sound],
        "precision": right[called & sound],
        "recall": right[quick & sound],
        "precision_as_stated": right[called],
        "recall_as_stated": right[quick],
    }
    scores, errors = {}, {}
    for name, hits in outcomes.items():
        count = max(len(hits), 1)
        scores[name] = share = float(hits.sum() / count)
        errors[name] = (share * (1 - share) / count) ** 0.5
    return scores | {"f1": float(f1_score(quick[sound], called[sound], zero_division=0))}, errors


def _confusion(quick: np.ndarray, called: np.ndarray) -> Table:
    groups = {f"{QUICK_MINUTES} minutes or less": quick, "Longer": ~quick}
    return Table(
        ["Stated time", "Called quick", "Not called quick"],
        [[name, int(called[of].sum()), int((~called[of]).sum())] for name, of in groups.items()],
    )


def _five_star_note(right: np.ndarray, five_stars: np.ndarray) -> str:
    if five_stars.all() or not five_stars.any():
        return "The permutation test needs five-star recipes and others among those called quick."
    return (
        f"The default's precision is {right[five_stars].mean():.3f} on {five_stars.sum():,}"
        f" five-star recipes and {right[~five_stars].mean():.3f} on {(~five_stars).sum():,} others:"
        f" p = {permutation_test(right, five_stars):.3f} in a two-sided permutation test."
    )


def _minutes_note(estimated: np.ndarray, stated: np.ndarray) -> list[str]:
    if not (given := ~np.isnan(estimated)).any():
        return []
    error = np.median(np.abs(estimated - stated)[given])
    return [f"Minutes were estimated for {given.mean():.0%}, with a median error of {error:.0f}."]
