import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from recommender.core.comparison import TooLittleData
from recommender.core.quick import Estimate, Estimator, Method, contradiction
from recommender.core.quick.comparison import compare, permutation_test
from recommender.core.quick.fitting import fit, inliers
from tests.quick.recipes import FOODS, records, simmered, timed_by_steps, timed_by_title

UNKNOWN = Estimate(None, False)
AS_STATED = {"precision_as_stated", "recall_as_stated"}


@pytest.fixture(scope="module")
def by_steps():
    return Estimator(fit(*timed_by_steps(400)))


@pytest.fixture(scope="module")
def real(reference):
    paths = reference / "foodcom-raw/RAW_recipes.csv", reference / "foodcom-reviews/recipes.csv"
    timed = [record for record in records(*paths) if record.minutes]
    return [Method(r.title, r.ingredients, r.steps) for r in timed], [r.minutes for r in timed]


def test_times_in_the_steps_decide(by_steps):
    short, long = by_steps.predict([simmered(5), simmered(60)])

    assert short == Estimate(15, True)
    assert not long.quick
    assert long.minutes == pytest.approx(70, abs=5)


def test_a_wait_that_training_never_showed_still_counts(by_steps):
    assert by_steps.predict([simmered(5, "Chill overnight.")]) == [Estimate(480, False)]


def test_advice_on_keeping_adds_no_time(by_steps):
    assert by_steps.predict([simmered(35, "Keeps for 3 days.")])[0].minutes < 60


def test_recipes_without_steps_are_judged_by_the_rest():
    methods, minutes = timed_by_title(300)

    estimates = Estimator(fit(methods, minutes)).predict(methods)

    called = [stated for stated, each in zip(minutes, estimates, strict=True) if each.quick]
    assert len(called) > 50
    assert set(called) == {10}


def test_reviewers_words_count():
    said = ["So quick and easy!", "Worth the wait, but it took hours."] * 100
    methods = [Method("Supper", FOODS[:4], reviews=words) for words in said]

    estimates = Estimator(fit(methods, [15, 120] * 100)).predict(methods[:2])

    assert [each.quick for each in estimates] == [True, False]


def test_nothing_is_called_quick_when_times_follow_no_pattern():
    methods, minutes = timed_by_title(600)
    shuffled = np.random.default_rng(1).permutation(minutes).tolist()

    assert not any(each.quick for each in Estimator(fit(methods, shuffled)).predict(methods))


@pytest.mark.parametrize(
    "method", [Method("", []), Method("Gulasch", ["Rindfleisch", "Zwiebeln"], ["Lange schmoren."])]
)
def test_an_unfamiliar_recipe_gets_no_estimate(by_steps, method):
    assert by_steps.predict([method]) == [UNKNOWN]


@pytest.mark.parametrize("count", [0, 1, 20])
def test_too_few_recipes_give_no_estimates(count):
    assert Estimator(fit(*timed_by_steps(count))).predict([simmered(5)]) == [UNKNOWN]


def test_a_site_of_slow_recipes_calls_nothing_quick():
    estimator = Estimator(fit([simmered(50)] * 60, [60] * 60))

    assert estimator.predict([simmered(50)]) == [Estimate(60, False)]


def test_recipes_with_no_words_teach_nothing():
    assert Estimator(fit([Method("", [])] * 60, [10] * 60)).predict([simmered(5)]) == [UNKNOWN]


def test_outliers_are_found_on_a_log_scale():
    minutes = np.array([10, 20, 30, 45, 60, 75] * 5 + [240, 259_260])

    assert minutes[~inliers(minutes)].tolist() == [259_260]


def test_a_memory_mapped_snapshot_answers_the_same(by_steps, tmp_path):
    for name, array in fit(*timed_by_steps(400)).items():
        np.save(tmp_path / name, array, allow_pickle=False)
    mapped = Estimator({path.stem: np.load(path, "r") for path in tmp_path.iterdir()})
    methods = [simmered(5), simmered(45), replace(simmered(5), steps=[])]

    assert mapped.predict(methods) == by_steps.predict(methods)


def test_serving_imports_no_training_library():
    code = "import sys, recommender.core.cuisine, recommender.core.quick; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()

    assert not {"sklearn", "pandas", "django"} & set(loaded)


def test_the_comparison_scores_recipes_with_steps(monkeypatch):
    monkeypatch.setattr("recommender.core.quick.comparison.ENOUGH_HELD_OUT", 50)
    (detailed, times), (bare, more_times) = timed_by_steps(300), timed_by_title(100)

    result = compare(detailed + bare, times + more_times)

    default, forest, _ = result.models
    assert result.method.startswith("60 recipes with steps")
    assert default.name == "default"
    assert set(default.scores) == {"accuracy", "precision", "recall", "f1"} | AS_STATED
    assert default.scores["precision"] == 1 > forest.scores["precision"]


def test_every_model_is_scored_with_and_without_contradicted_times(monkeypatch):
    monkeypatch.setattr("recommender.core.quick.comparison.GRID", {"max_depth": [5]})
    methods, minutes = timed_by_steps(200)
    quick = sum(each <= 30 for each in minutes)

    result = compare([*methods, *[simmered(5, "Chill overnight.")] * 100], minutes + [15] * 100)

    default, *forests = (entry.scores for entry in result.models)
    assert f"100 of the {quick + 100} that state a quick time" in result.method
    assert default["recall_as_stated"] == pytest.approx(default["recall"] * quick / (quick + 100))
    assert all(each["precision"] < each["precision_as_stated"] for each in forests)


def test_the_comparison_says_what_it_needs():
    with pytest.raises(TooLittleData, match="needs 40 recipes"):
        compare(*timed_by_steps(30))


def test_the_permutation_test_matches_an_exact_case():
    # Of the 70 ways to pick four of eight, two are as lopsided as this.
    right = np.arange(8) < 4

    assert permutation_test(right, right) == pytest.approx(2 / 70, abs=0.01)
    assert permutation_test(right, np.arange(8) % 2 == 0) == 1


def test_real_recipes_called_quick_mostly_are(real):
    methods, minutes = real
    estimates = Estimator(fit(methods[::2], minutes[::2])).predict(methods[1::2])

    called, quick = np.array([each.quick for each in estimates]), np.array(minutes[1::2]) <= 30
    assert quick[called].mean() > 0.8
    assert called[quick].mean() > 0.45
    assert all(each.quick == ((each.minutes or 31) <= 30) for each in estimates)


def test_few_real_times_are_contradicted(real):
    flagged = [bool(contradiction(stated, m.steps)) for m, stated in zip(*real, strict=True)]

    assert 0.02 < np.mean(flagged) < 0.1
