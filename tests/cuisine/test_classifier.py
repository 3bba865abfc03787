from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.core.bags import Terms, pair_rows, phrase
from recommender.core.cuisine import Classifier, Dish, Guess
from recommender.core.cuisine.comparison import shown_tags, split
from recommender.core.cuisine.features import ingredient_terms
from recommender.core.cuisine.fitting import fit
from tests.cuisine.dishes import OBVIOUS, PLAIN

TACOS = Dish(["8 corn tortillas", "1 tsp salt", "1 cup salsa", "2 jalapeños", "1 cup water"])


@pytest.fixture(scope="module")
def trained(starter):
    return Classifier(fit([], starter))


@pytest.fixture(scope="module")
def with_examples(whats_cooking, starter):
    train, held = split(whats_cooking)
    return Classifier(fit(train[:3000], starter)), held[:2000]


@pytest.fixture(scope="module", params=["starter", "foodcom", "examples"])
def any_site(request):
    if request.param == "foodcom":
        return Classifier(fit([], request.getfixturevalue("foodcom")))
    if request.param == "examples":
        return request.getfixturevalue("with_examples")[0]
    return request.getfixturevalue("trained")


def tags(classifier, dishes):
    return [guess.cuisine for guess in classifier.predict(dishes)]


def untitled(dishes):
    return [Dish(dish.ingredients) for dish in dishes]


def test_plain_dishes_get_no_tag(any_site):
    assert set(tags(any_site, PLAIN + untitled(PLAIN))) == {None}


def test_obvious_dishes_are_tagged(any_site):
    dishes, cuisines = zip(*OBVIOUS, strict=True)

    assert tags(any_site, dishes) == list(cuisines)
    assert shown_tags(any_site, list(zip(untitled(dishes), cuisines, strict=True)))[0] >= 0.85


def test_shown_tags_are_right_on_real_dishes(with_examples):
    tagged, agree, _ = shown_tags(*with_examples)

    assert tagged > 0.4
    assert agree > 0.9


def test_probabilities_match_how_often_the_guess_is_right(with_examples):
    classifier, held = with_examples
    dishes, labels = zip(*held, strict=True)

    right = np.mean(np.array(classifier.best_guess(dishes)) == labels)

    assert right > 0.7
    assert classifier.forced_probabilities(dishes).max(1).mean() == pytest.approx(right, abs=0.03)


def test_amounts_units_brands_and_plurals_are_ignored():
    written = Dish(["2 cups Kraft tomatoes, chopped", "(10 oz.) Onions"])

    assert ingredient_terms(written) == ingredient_terms(Dish(["tomato", "onion"]))


def test_the_title_counts(trained):
    foods = ["chicken", "onion", "rice"]
    titled, bare = trained.probabilities([Dish(foods, "Thai Chicken"), Dish(foods)])

    assert titled[trained.classes.index("thai")] > 3 * bare[trained.classes.index("thai")]


def test_a_tag_is_explained_by_the_lines_that_led_to_it(trained):
    because = trained.explain(TACOS, "mexican")

    assert because[0] == "8 corn tortillas"
    assert not {"1 tsp salt", "1 cup water"} & set(because)
    assert trained.explain(TACOS, "martian") == []


def test_signatures_are_telling_foods_and_cover_regions(trained):
    assert "garam masala" in trained.signature("indian")
    assert "soy sauce" in trained.signature("asian")
    assert "salt" not in trained.signature("indian")


def test_a_cuisine_is_learned_from_a_sites_own_labels(starter):
    sides = ["onion", "egg", "lamb", "beans", "walnuts", "plums"]
    georgian = [
        (Dish(["sulguni", "khmeli suneli", *s]), "georgian") for s in combinations(sides, 2)
    ]

    classifier = Classifier(fit([], starter + georgian))

    assert tags(classifier, [Dish(["sulguni", "khmeli suneli", "flour"])]) == ["georgian"]


def test_a_homeland_is_never_predicted(starter):
    cakes = [(dish, "australian") for dish in PLAIN * 4]

    assert set(tags(Classifier(fit([], starter + cakes)), PLAIN)) == {None}


def test_a_site_of_one_cuisine_does_not_force_it_on_everything(starter):
    classifier = Classifier(fit([], [each for each in starter if each[1] == "italian"] * 100))
    strangers = [Dish([]), Dish(["xylophone"], "Zzz"), *PLAIN, *untitled(PLAIN)]

    assert set(tags(classifier, strangers)) == {None}
    assert tags(classifier, [OBVIOUS[0][0], TACOS]) == ["italian", "mexican"]


def test_examples_can_teach_what_only_a_pair_of_foods_tells():
    pairs = {"ab": "thai", "cd": "thai", "ac": "greek", "bd": "greek"}
    examples = [(Dish([a * 3, b * 3]), label) for (a, b), label in pairs.items()]

    guesses = Classifier(fit(examples * 30, [])).best_guess([dish for dish, _ in examples])

    assert guesses == list(pairs.values())


@pytest.mark.parametrize("examples", [[(TACOS, "mexican")], [(Dish([]), "mexican")] * 9])
def test_the_fewest_examples_still_train(examples):
    assert Classifier(fit(examples, [])).best_guess([TACOS]) == ["mexican"]


def test_an_empty_site_learns_nothing():
    classifier = Classifier(fit([], []))

    assert classifier.predict([TACOS]) == [Guess(None, 0, ())]
    assert classifier.best_guess([TACOS]) == [""]
    assert classifier.explain(TACOS, "mexican") == classifier.signature("mexican") == []


def test_a_memory_mapped_snapshot_answers_the_same(starter, trained, tmp_path):
    for name, array in fit([], starter).items():
        np.save(tmp_path / name, array, allow_pickle=False)
    mapped = Classifier({path.stem: np.load(path, "r") for path in tmp_path.iterdir()})

    assert mapped.predict([TACOS, *PLAIN]) == trained.predict([TACOS, *PLAIN])
    assert mapped.signature("thai") == trained.signature("thai")


@pytest.mark.filterwarnings("error")
@given(st.lists(st.text() | st.sampled_from(TACOS.ingredients)), st.text())
def test_any_dish_gets_probabilities_and_reasons_of_its_own(trained, lines, title):
    dish = Dish(lines, title)

    assert trained.probabilities([dish]).sum() == pytest.approx(1, abs=1e-4)
    assert set(trained.explain(dish, "mexican")) <= set(lines)


@given(st.lists(st.sets(st.sampled_from([*"abcde", phrase("ab")]))))
def test_pairs_are_every_two_words_of_a_dish(dishes):
    bags = Terms.of(dishes)
    terms = bags.common(1)
    pairs = bags.common_pairs(terms, 1)

    rows = pair_rows(bags.rows(terms), terms, pairs).toarray()

    for dish, row in zip(dishes, rows, strict=True):
        found = {(terms[key // len(terms)] + terms[key % len(terms)]) for key in pairs[row > 0]}
        words = sorted(dish - {phrase("ab")})
        assert found == {"".join(pair).encode() for pair in combinations(words, 2)}
