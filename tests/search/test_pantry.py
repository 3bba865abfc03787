import random

import pytest

from recipes.parsing.foods import Vocabulary
from recipes.search import needs, pantry
from recipes.search.documents import MOST_NEEDS


def missing(page):
    return [(each["title"], each["missing"]) for each in page["results"]]


def test_fewest_missing_come_first_and_staples_are_assumed(make_recipe, get):
    make_recipe("Quiche", ["3 eggs", "bacon", "cream", "1 onion"])
    make_recipe("Omelette", ["3 eggs", "1 onion", "salt and pepper", "1 tbsp oil"])
    make_recipe("Boiled Egg", ["1 egg", "water"])
    make_recipe("Meringue", ["4 eggs", "sugar", "1 lemon"])
    make_recipe("Brine", ["salt", "water"])

    assert missing(get("pantry/", have="Eggs, red onions")) == [
        ("Omelette", []),
        ("Boiled Egg", []),
        ("Meringue", ["lemon"]),
        ("Quiche", ["bacon", "cream"]),
    ]


def test_a_kind_does_for_its_family_only_where_a_cook_would_agree(make_recipe, get):
    make_recipe("Bake", ["penne", "grated cheese", "2 aubergines", "pork", "condensed milk"])

    page = get("pantry/", have="pasta, cheddar, eggplant, bacon, milk")

    assert missing(page) == [("Bake", ["pork", "condensed milk"])]


def test_optional_foods_and_second_choices_are_not_missed(make_recipe, get):
    make_recipe("Toast", ["bread", "butter or margarine", "walnuts (optional)"])
    make_recipe("Nut Toast", ["bread", "1 cup walnuts", "more walnuts, optional"])

    assert missing(get("pantry/", have="bread, butter")) == [
        ("Toast", []),
        ("Nut Toast", ["walnut"]),
    ]


def test_what_is_unknown_is_never_taken_to_be_at_hand(make_recipe, get):
    make_recipe("Odd", ["rice", "zorblat"])
    make_recipe("Cut Short", ["rice"], ingredients_complete=False)

    assert dict(missing(get("pantry/", have="rice"))) == {
        "Odd": ["zorblat"],
        "Cut Short": ["unlisted ingredients"],
    }
    assert missing(get("pantry/", have="rice, zorblat", max_missing=0)) == [("Odd", [])]


def test_unrecognised_foods_are_named(site, get):
    assert get("pantry/", have="rice, ryce")["unrecognised"] == ["ryce"]


@pytest.mark.parametrize("most", [3, 40])
@pytest.mark.parametrize("leaders", [5, 500])
def test_pages_agree_with_plain_counting(many, walk, get, monkeypatch, most, leaders):
    monkeypatch.setattr(pantry, "LEADERS", leaders)
    rng = random.Random(4)
    foods = ["egg", "leek", "kale", "lime", "mint", "okra", "plum", "tofu", "yogurt", "fig"]
    have = set(foods[:5])
    picks = [rng.sample(foods, rng.randrange(1, 9)) for _ in range(200)]
    recipes = many({"foods": each, "marks": [f"food:{f}" for f in each]} for each in picks)
    scores = {
        recipe.pk: (len({*recipe.foods} - have), -len(have & {*recipe.foods}))
        for recipe in recipes
        if have & {*recipe.foods} and len({*recipe.foods} - have) <= most
    }

    found = walk("pantry/", have=",".join(have), max_missing=most, page_size=9)
    hidden = get("pantry/", have=",".join(have), max_missing=most, exclude="fig")["hidden"]

    assert sorted(each["id"] for each in found) == sorted(scores)
    assert [(len(each["missing"]), -len(each["uses"])) for each in found] == sorted(scores.values())
    narrowed = walk("pantry/", have=",".join(have), max_missing=most, include="leek", exclude="fig")
    assert narrowed == [r for r in found if "leek" in r["uses"] and "fig" not in r["missing"]]
    assert hidden["total"] == sum("fig" in each["missing"] for each in found)


def test_the_families_are_foods_of_the_vocabulary():
    assert (needs.FAMILIES | needs.APART) - Vocabulary().foods.keys() == set()


def test_a_score_tells_how_many_foods_are_used_and_needed():
    pairs = [(used, total) for total in range(1, MOST_NEEDS + 1) for used in range(1, total + 1)]
    scores = {used * pantry.worth(total) for used, total in pairs}

    assert len(scores) == len(pairs)
    assert max(scores) < 2**24


def test_a_recipe_with_more_foods_at_hand_than_are_counted_comes_first(many, titles):
    vocabulary = Vocabulary()
    foods = sorted(f for f in vocabulary.foods if f.isalpha() and not vocabulary.foods[f].staple)
    many([{"title": "Small", "foods": foods[:2]}, {"title": "Feast", "foods": foods[:45]}])

    assert titles("pantry/", have=",".join(foods[:45])) == ["Feast", "Small"]
