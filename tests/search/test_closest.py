import math
import random

import pytest

from recipes.search import figures, nearness


def test_any_subset_of_figures_can_be_given(make_recipe, titles):
    make_recipe("Snack", minutes=25, nutrition={"calories": 100, "protein": 2})
    make_recipe("Roast", minutes=120, nutrition={"calories": 510, "protein": 31})
    make_recipe("Stir-fry", minutes=30, nutrition={"calories": 450, "protein": 27})

    assert titles("closest/", calories=500, protein=30) == ["Roast", "Stir-fry", "Snack"]
    assert titles("closest/", minutes=25) == ["Snack", "Stir-fry", "Roast"]
    assert titles("closest/", calories=500, protein=30, minutes=25)[0] == "Stir-fry"


@pytest.mark.parametrize("few", [1, 1000])
def test_unknown_and_implausible_figures_match_nothing(make_recipe, get, monkeypatch, few):
    monkeypatch.setattr(nearness, "FEW", few)
    make_recipe("Feast", nutrition={"calories": 434_360, "protein": 30})
    make_recipe("Unmeasured")
    make_recipe("Soup", nutrition={"calories": 90, "protein": 4.5})

    results = get("closest/", protein=30)["results"]

    assert [(each["title"], each["figures"]) for each in results] == [("Soup", {"protein": 4.5})]


def test_no_figure_at_all_is_refused(site, client):
    response = client.get("/api/v1/recipes/closest/")

    assert response.status_code == 400
    assert "at least one of" in response.text


@pytest.mark.parametrize(
    "targets",
    [
        {"minutes": 30},
        {"minutes": 30, "ingredients": 2},
        {"minutes": 27, "ingredients": 0},
        {"calories": 333, "minutes": 9},
        {"calories": 5000, "minutes": 100_000},
        {"calories": 500, "protein": 30, "minutes": 25, "ingredients": 8},
    ],
)
@pytest.mark.parametrize("few", [10, 1000])
def test_pages_are_the_exact_nearest_neighbours(many, walk, monkeypatch, targets, few):
    monkeypatch.setattr(nearness, "FEW", few)
    monkeypatch.setattr(nearness, "BATCH", 20)
    rng = random.Random(5)
    recipes = many(
        {
            "minutes": rng.choice([5, 25, 30, 30, 90]),
            "nutrition": {"calories": rng.randrange(900), "protein": rng.randrange(400) / 4},
            "ingredients": ["salt"] * rng.randrange(1, 4),
            "rating_count": rng.randrange(1, 9),
            "rating_mean": 5,
        }
        for _ in range(300)
    )

    def place(recipe):
        has = {"minutes": recipe.minutes, "ingredients": len(recipe.ingredients)} | recipe.nutrition
        slack = {name: figures.ATTRIBUTES[name].slack for name in targets}
        gaps = [math.log((has[n] + slack[n]) / (targets[n] + slack[n])) for n in targets]
        return round(math.hypot(*gaps), 6), -recipe.rating_count

    places = {recipe.pk: place(recipe) for recipe in recipes}
    found = [each["id"] for each in walk("closest/", page_size=13, **targets)]

    assert sorted(found) == sorted(places)
    assert [places[pk] for pk in found] == sorted(places.values())
