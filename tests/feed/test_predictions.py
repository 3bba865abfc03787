import json

import pytest
from django.core.management import CommandError

from recipes import editing
from recipes.models import Recipe
from recommender import tagging, tasks, timing

THAI = ["coconut milk", "thai green curry paste", "fish sauce", "lemongrass", "thai basil", "lime"]
BROWNIES = ["butter", "sugar", "eggs", "cocoa powder", "flour", "vanilla extract"]


def fresh(recipe):
    return Recipe.objects.get(pk=recipe.pk)


def guess(client, ingredients):
    body = {"ingredients": ingredients}
    return client.post("/api/v1/cuisines/predict/", body, content_type="application/json")


def test_an_obvious_dish_is_tagged_at_once_and_says_why(starter, make_recipe, client):
    curry, brownies = make_recipe("Curry", THAI), make_recipe("Brownies", BROWNIES)
    for recipe in (curry, brownies):
        tasks.predict(recipe.pk)
    shown = client.get(f"/api/v1/recipes/{curry.pk}/").json()
    assert (shown["cuisine"], shown["cuisine_stated"], fresh(brownies).cuisine) == (
        "thai",
        False,
        "",
    )
    because = client.get(f"/api/v1/recipes/{curry.pk}/predictions/").json()["cuisine_because"]
    assert because and set(because) <= set(THAI)
    assert "Thai (predicted)" in client.get(curry.get_absolute_url()).text


def test_training_tags_the_catalogue_but_never_over_a_stated_cuisine(starter, make_recipe, train):
    silent, stated = make_recipe("Curry", THAI), make_recipe("Soup", THAI[2:], cuisine="thai")
    odd = make_recipe("Pad thai", starter("Prawn Pad Thai").ingredients, cuisine="laotian")
    train()
    assert [fresh(each).cuisine for each in (silent, stated, odd)] == ["thai", "thai", "laotian"]


def test_a_prediction_never_becomes_a_label(starter, make_recipe, train):
    make_recipe("Weeknight curry", THAI)
    train()
    assert [slug for dish, slug in tagging.labels()[1] if dish.title == "Weeknight curry"] == [""]


@pytest.mark.parametrize(
    ("model", "change"), [(tagging, {"ingredients": THAI}), (timing, {"steps": ["Bake 1 hour."]})]
)
def test_a_model_is_fitted_again_only_once_its_recipes_change(make_recipe, model, change):
    recipe = make_recipe(cuisine="thai", minutes=20)
    fitted = model.fit(None)
    assert model.fit(fitted) is fitted
    editing.edit(recipe.pk, change)
    assert model.fit(fitted) is not fitted


def test_a_cuisine_stated_while_training_ran_is_kept(make_recipe):
    recipe = make_recipe()
    editing.edit(recipe.pk, {"cuisine": "greek"})
    tagging.COLUMN.store([("thai", 0.9, recipe.pk)])
    assert fresh(recipe).cuisine == "greek"


def test_the_admin_corrects_tags_least_certain_first(starter, make_recipe, staff, train):
    sure, unsure = make_recipe("Curry", THAI), make_recipe("Other curry", THAI)
    tagging.COLUMN.store([("thai", 0.99, sure.pk), ("thai", 0.01, unsure.pk)])
    assert staff.get("/admin/tags/").context["recipes"][0] == unsure
    staff.post(f"/admin/tags/{unsure.pk}/", {"cuisine": "cambodian"})
    staff.post(f"/admin/tags/{sure.pk}/", {"cuisine": ""})
    train()
    assert (fresh(unsure).cuisine, fresh(unsure).cuisine_stated) == ("cambodian", True)
    assert fresh(sure).cuisine == ""


def test_anyone_can_have_a_cuisine_guessed(starter, client):
    assert guess(client, THAI).json()["cuisine"] == "thai"
    assert guess(client, BROWNIES).json()["cuisine"] is None
    assert guess(client, []).status_code == 400
    assert "It looks" in client.get("/cuisines/guess/", {"ingredients": ", ".join(THAI)}).text


def test_a_cuisine_has_a_page_with_its_signature_and_recipes(starter, client):
    page = client.get("/cuisines/thai/")
    assert "fish sauce" in page.context["signature"]
    assert {card.cuisine for card in page.context["cards"]} == {"thai"}
    counts = {
        each["slug"]: each["count"] for each in client.get("/api/v1/cuisines/").json()["results"]
    }
    assert counts["asian"] > counts["thai"] == len(page.context["cards"])
    assert client.get("/cuisines/martian/").status_code == 404


def test_tag_cuisine_writes_a_kaggle_submission(starter, command, tmp_path):
    grits = ["grits", "buttermilk", "collard greens", "cornmeal", "bacon"]
    dishes = [{"id": 7, "ingredients": THAI}, {"id": 3, "ingredients": grits}]
    (file := tmp_path / "test.json").write_text(json.dumps(dishes))
    assert command("tag_cuisine", file) == "id,cuisine\n7,thai\n3,southern_us\n"


def test_an_estimate_never_replaces_a_stated_time(starter, make_recipe, train, client):
    stew = starter("Beef Massaman Curry")
    silent = make_recipe("Slow beef", stew.ingredients, steps=stew.steps)
    train()
    shown = client.get(f"/api/v1/recipes/{silent.pk}/").json()
    assert shown["minutes"] is None
    assert shown["estimated_minutes"] > 30
    assert not Recipe.objects.exclude(minutes=None).exclude(estimated_minutes=None).exists()
    editing.edit(silent.pk, {"minutes": 90})
    assert fresh(silent).estimated_minutes is None


def test_a_time_that_the_steps_contradict_is_flagged(make_recipe, client):
    recipe = make_recipe("Oats", ["oats"], minutes=10, steps=["Stir.", "Chill overnight."])
    assert "may take longer than stated" in client.get(recipe.get_absolute_url()).text


@pytest.mark.parametrize("kind", ["feed", "ratings", "similar", "cuisine", "quick"])
def test_an_evaluation_of_an_empty_site_says_what_it_needs(command, kind):
    with pytest.raises(CommandError, match="need"):
        command("evaluate", kind)


@pytest.mark.parametrize("kind", ["similar", "quick"])
def test_an_evaluation_compares_the_default_with_others(reference, command, monkeypatch, kind):
    monkeypatch.setattr("recommender.core.quick.comparison.ENOUGH_HELD_OUT", 1)  # one fold
    command("import_data", reference / "foodcom-raw" / "RAW_recipes.csv")
    models = json.loads(command("evaluate", kind, "--json"))["models"]
    assert "default" in [model["name"] for model in models]
    assert len(models) > 1
    assert all(model["scores"] for model in models)
