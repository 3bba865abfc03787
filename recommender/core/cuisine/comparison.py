"""The default classifier against textbook ones, on dishes that none of them saw."""

import time
from collections import Counter
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import confusion_matrix, f1_score, precision_recall_fscore_support

from recipes.parsing.cuisines import cuisine_name, lineage
from recommender.core.bags import Terms
from recommender.core.comparison import Comparison, Entry, Table, TooLittleData
from recommender.core.cuisine.baselines import baselines
from recommender.core.cuisine.classifier import HOMELANDS, Classifier
from recommender.core.cuisine.features import ingredient_terms
from recommender.core.cuisine.fitting import fit
from recommender.core.cuisine.lessons import MAX_STATED, Labelled, sample

MIN_DISHES = 60
MAX_HELD_OUT = 10_000
BANDS = np.array([0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.97, 1])
SEED = 2027


@dataclass(frozen=True, slots=True)
class Answers:
    """A model's guess for each held-out dish, and its probability if the model gives one."""

    name: str
    method: str
    guesses: np.ndarray
    chances: np.ndarray | None
    seconds: float


def compare(
    examples: Labelled, recipes: Labelled, grid_search: bool = False, rebalance: bool = False
) -> Comparison:
    (taught_examples, held_examples), (taught_recipes, held_recipes) = map(
        split, (examples, recipes)
    )
    source, train, test = "What's Cooking examples", taught_examples, held_examples
    if not _enough(train, test):
        source = "recipes that state a cuisine"
        train, test = with_cuisine(taught_recipes)[:MAX_STATED], with_cuisine(held_recipes)
        taught_examples = []  # too few to say which cuisines there are
    if not _enough(train, test):
        raise TooLittleData(
            f"This needs about {MIN_DISHES} recipes that state a cuisine, of two cuisines or more,"
            " or What's Cooking's train.json."
        )
    test = test[:MAX_HELD_OUT]
    truth = np.array([label for _, label in test])

    started = time.process_time()
    classifier = Classifier(fit(taught_examples, taught_recipes))
    chances = classifier.forced_probabilities([dish for dish, _ in test])
    if rebalance:
        sizes = Counter(label for _, label in train)
        chances = chances / [sizes[slug] or len(train) for slug in classifier.classes]
        chances /= chances.sum(axis=1, keepdims=True)
    default = Answers(
        "default",
        "A calibrated blend of SVMs on ingredients, their pairs and titles, and a neural network."
        " It also learns from the site's other labels and from Palate's list of typical dishes.",
        np.array(classifier.classes)[chances.argmax(axis=1)],
        chances.max(axis=1),
        time.process_time() - started,
    )
    answers = [default, *_baseline_answers(train, test, grid_search, rebalance)]
    held = {
        "examples": held_examples,
        "recipes that state a cuisine": with_cuisine(held_recipes),
        "recipes labelled only by a homeland, such as American": [
            each for each in held_recipes if each[1] in HOMELANDS
        ],
    }
    return Comparison(
        f"Trained on {len(train):,} {source}, and scored by the best guess for {len(test):,}"
        " others. Accuracy equals micro F1."
        + " The baselines were tuned by a three-fold grid search." * grid_search
        + " Every cuisine was given the same weight in training." * rebalance,
        [_entry(each, truth) for each in answers],
        {
            "The default, by cuisine": _by_cuisine(default, truth),
            "F1 by cuisine": _f1_by_cuisine(answers, truth),
            "The default's confusion matrix": _confusion(default, truth),
            "Calibration": _calibration(answers, truth),
        },
        [_tags_note(classifier, name, rows[:MAX_HELD_OUT]) for name, rows in held.items() if rows],
    )


def split(dishes: Labelled) -> tuple[Labelled, Labelled]:
    """Four fifths to train on and a fifth to hold out, the same on every run."""
    shuffled = sample(dishes, len(dishes), np.random.default_rng(SEED))
    return shuffled[len(dishes) // 5 :], shuffled[: len(dishes) // 5]


def with_cuisine(recipes: Labelled) -> Labelled:
    return [(dish, label) for dish, label in recipes if label and label not in HOMELANDS]


def shown_tags(classifier: Classifier, dishes: Labelled) -> tuple[float, float, float]:
    """The share tagged; and of the tags, the shares that agree with the label and that equal it.

    Asian and Thai agree, whichever of them is the label.
    """
    guesses = classifier.predict([dish for dish, _ in dishes])
    tags = [(g.cuisine, label) for g, (_, label) in zip(guesses, dishes, strict=True) if g.cuisine]
    agree = sum(tag in lineage(label) or label in lineage(tag) for tag, label in tags)
    equal = sum(tag == label for tag, label in tags)
    return len(tags) / len(dishes), agree / max(len(tags), 1), equal / max(len(tags), 1)


def _enough(train: Labelled, test: Labelled) -> bool:
    sizes = Counter(label for _, label in train)
    return bool(test) and len(train) >= MIN_DISHES * 0.8 and len(sizes) > 1


def _baseline_answers(
    train: Labelled, test: Labelled, grid_search: bool, rebalance: bool
) -> list[Answers]:
    taught, held = (Terms.of(ingredient_terms(dish) for dish, _ in part) for part in (train, test))
    if not len(terms := taught.common(2)):
        raise TooLittleData("This needs dishes that have ingredients in common.")
    rows, unseen = taught.rows(terms).sign(), held.rows(terms).sign()
    labels = np.array([label for _, label in train])
    answers = []
    for baseline in baselines(len(train)):
        started = time.process_time()
        model = baseline.fit(rows, labels, grid_search=grid_search, rebalance=rebalance)
        chances = model.predict_proba(unseen).max(1) if hasattr(model, "predict_proba") else None
        guesses, seconds = model.predict(unseen), time.process_time() - started
        chosen = model["model"].get_params()
        settings = "".join(f" It has {name} = {chosen[name]}." for name in baseline.grid)
        answers.append(
            Answers(baseline.name, baseline.method + settings, guesses, chances, seconds)
        )
    return answers


def _entry(answers: Answers, truth: np.ndarray) -> Entry:
    right = answers.guesses == truth
    macro_f1 = _f1(answers, truth).mean()
    scores = {"accuracy": float(right.mean()), "macro_f1": float(macro_f1)}
    errors = {"accuracy": float(right.std() / np.sqrt(len(right)))}
    return Entry(answers.name, answers.method, scores, errors, answers.seconds)


def _f1(answers: Answers, truth: np.ndarray) -> np.ndarray:
    return f1_score(truth, answers.guesses, labels=np.unique(truth), average=None)


def _table(columns: list[str], slugs: np.ndarray, figures: np.ndarray) -> Table:
    rows = zip(map(cuisine_name, slugs.tolist()), figures.tolist(), strict=True)
    return Table(columns, [[name, *row] for name, row in rows])


def _by_cuisine(answers: Answers, truth: np.ndarray) -> Table:
    slugs = np.unique(truth)
    scores = precision_recall_fscore_support(
        truth, answers.guesses, labels=slugs, average=None, zero_division=0
    )
    columns = ["Cuisine", "Precision", "Recall", "F1", "Dishes"]
    return _table(columns, slugs, np.rec.fromarrays([*scores[:3], scores[3].astype(int)]))


def _f1_by_cuisine(answers: list[Answers], truth: np.ndarray) -> Table:
    scores = np.column_stack([_f1(each, truth) for each in answers])
    return _table(["Cuisine", *(each.name for each in answers)], np.unique(truth), scores)


def _confusion(answers: Answers, truth: np.ndarray) -> Table:
    slugs = np.union1d(truth, answers.guesses)
    counts = confusion_matrix(truth, answers.guesses, labels=slugs)
    return _table(["Label, then guesses", *map(cuisine_name, slugs.tolist())], slugs, counts)


def _calibration(answers: list[Answers], truth: np.ndarray) -> Table:
    rows: list[list[str | float]] = []
    for each in answers:
        if each.chances is not None:
            bands = np.digitize(each.chances, BANDS[1:-1])
            for band in np.unique(bands):
                inside, span = bands == band, f"{BANDS[band]:g} to {BANDS[band + 1]:g}"
                claimed, right = each.chances[inside].mean(), (each.guesses == truth)[inside].mean()
                rows.append([each.name, span, int(inside.sum()), float(claimed), float(right)])
    return Table(["Model", "Probability", "Dishes", "Mean probability", "Share right"], rows)


def _tags_note(classifier: Classifier, name: str, dishes: Labelled) -> str:
    tagged, agree, equal = shown_tags(classifier, dishes)
    return f"Of {len(dishes):,} held-out {name}, {tagged:.1%} get a tag." + bool(tagged) * (
        f" {agree:.1%} of those tags agree with the label (as Asian does with Thai), and"
        f" {equal:.1%} equal it."
    )
