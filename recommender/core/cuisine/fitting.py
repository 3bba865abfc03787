"""Learns the classifier from What's Cooking examples, the site's recipes and typical dishes.

Each source has experts of its own, since their labels mean different things: an example always
has a cuisine, and a recipe need not. A blend then learns how far to trust each expert.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import hstack

from recommender.core.bags import Terms, pair_rows
from recommender.core.cuisine.calibration import fit_blend
from recommender.core.cuisine.classifier import HOMELANDS
from recommender.core.cuisine.experts import Expert
from recommender.core.cuisine.features import ingredient_terms, title_terms
from recommender.core.cuisine.lessons import Labelled, Lessons
from recommender.core.cuisine.network import fit_network
from recommender.core.cuisine.signatures import signatures
from recommender.core.cuisine.svm import fit_svm

FOLDS = 5
CALIBRATION_DISHES = 6000  # of examples, and of recipes
NOT_HELD = -1
HOMELAND_WEIGHT = 0.5  # some of these recipes do belong to a cuisine
TYPICAL_COPIES = 6  # so that they still count for a cuisine that a large site never states


@dataclass(frozen=True, slots=True)
class Settings:
    cost: float
    paired: bool = False
    hidden: int = 0


EXAMPLES = Settings(cost=0.2, paired=True, hidden=768)
RECIPES = Settings(cost=0.1)
TITLES = Settings(cost=0.1)


def fit(examples: Labelled, recipes: Labelled) -> dict[str, np.ndarray]:
    """The arrays of a `Classifier`. A recipe's label is "" if it states no cuisine."""
    if not examples and not recipes:
        return {"classes": np.zeros(0, str), "experts": np.zeros(0, str), **signatures([])}
    rng = np.random.default_rng(0)
    lessons = Lessons.of(examples, recipes, rng)
    foods = Terms.of(ingredient_terms(dish) for dish, _ in lessons.rows)
    titles = Terms.of(title_terms(dish) for dish, _ in lessons.rows)
    is_example = lessons.is_example
    experts = {"titles": (titles, ~is_example, TITLES), "recipes": (foods, ~is_example, RECIPES)}
    if lessons.examples:
        experts["examples"] = foods, is_example, EXAMPLES

    folds = _folds(lessons)
    held = np.flatnonzero(folds != NOT_HELD)
    arrays = {"classes": np.array(lessons.classes), "experts": np.array(list(experts))}
    scores = {}
    for name, (terms, own, settings) in experts.items():
        expert = _fit_expert(lessons, terms, own, settings, rng)
        arrays |= expert.arrays(name)
        scores[name] = expert.scores(terms[held], len(lessons.classes))
        for fold in np.unique(folds[held[own[held]]]):
            out, kept = own & (folds == fold), own & (folds != fold)
            partial = _fit_expert(lessons, terms, kept, settings, rng)
            scores[name][out[held]] = partial.scores(terms[out], len(lessons.classes))

    untitled = Expert.load(arrays, "titles").scores(Terms.of([()]), len(lessons.classes))
    stacked = np.concatenate(list(scores.values()), axis=2)
    arrays["blend"] = _blend(lessons, held, stacked, untitled[0, :, 0])
    if lessons.examples:
        taught, own = arrays["examples_taught"], is_example[held]
        blend = np.tile([0, 0, -np.inf], (len(lessons.classes), 1))
        right = lessons.right[held[own]][:, taught]
        blend[taught] = fit_blend(scores["examples"][own][:, taught], right, np.ones(len(right)))
        arrays["examples_blend"] = blend
    return arrays | signatures(lessons.rows)


def _folds(lessons: Lessons) -> np.ndarray:
    """Which fold holds each dish out. A large source needs only one fold, which saves time."""
    parts = []
    for size in (lessons.examples, len(lessons.rows) - lessons.examples):
        folds = np.arange(size) % FOLDS
        parts.append(np.where(folds * size < CALIBRATION_DISHES * FOLDS, folds, NOT_HELD))
    parts[0][:1] = NOT_HELD  # so that a lone example has something to learn from
    return np.concatenate(parts)


def _blend(
    lessons: Lessons, held: np.ndarray, scores: np.ndarray, untitled: np.ndarray
) -> np.ndarray:
    """`scores` is (held, classes, models), titles first; `untitled` (classes,) stands for those."""
    is_recipe = ~lessons.is_example[held]
    weights = np.array([HOMELAND_WEIGHT if lessons.rows[i][1] in HOMELANDS else 1.0 for i in held])
    # No example is everyday, so the typical everyday dishes must weigh against them all.
    plain = lessons.is_typical[held] & (lessons.labels[held] == 0)
    weights[plain] = max(1, (~is_recipe).sum() / plain.sum())
    # Pasted ingredients have no title, so each recipe counts half with its own and half without.
    weights[is_recipe] /= 2
    twice = np.concatenate([np.arange(len(held)), np.flatnonzero(is_recipe)])
    scores = scores[twice]
    scores[len(held) :, :, 0] = untitled
    return fit_blend(scores, lessons.right[held[twice]], weights[twice])


def _fit_expert(
    lessons: Lessons, dishes: Terms, kept: np.ndarray, settings: Settings, rng: np.random.Generator
) -> Expert:
    chosen = np.repeat(np.arange(len(kept)), kept * np.where(lessons.is_typical, TYPICAL_COPIES, 1))
    taught, labels = np.unique(lessons.labels[chosen], return_inverse=True)
    dishes = dishes[chosen]
    least = 2 if len(dishes) > 5000 else 1
    terms = dishes.common(least)
    pairs = dishes.common_pairs(terms, least) if settings.paired else np.zeros(0, np.int64)
    singles = dishes.rows(terms)
    rows = hstack([singles, pair_rows(singles, terms, pairs)], "csr")
    weights = fit_svm(rows, labels, settings.cost)
    of_terms, of_pairs, bias = np.split(weights, [len(terms), len(weights) - 1])
    network = fit_network(singles, labels, settings.hidden, rng)
    return Expert(terms, pairs, taught, of_terms, of_pairs, bias[0], *network)
