import io
import re

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import URLPattern, get_resolver

from recipes import reviews, writing
from recipes.display import duration
from recipes.models import Catalogue, Recipe
from recipes.search import reading

MARKUP = '"><script>alert(1)</script>'


def routes(resolver=None, prefix="/"):
    for each in (resolver or get_resolver()).url_patterns:
        route = prefix + str(each.pattern)
        yield from [route] if isinstance(each, URLPattern) else routes(each, route)


def test_every_admin_page_is_for_staff_only(member, client):
    client.force_login(member)
    pages = [route for route in routes() if route.startswith("/admin/")]
    assert len(pages) > 10
    for route in pages:
        address = re.sub(r"<[\w:]+>", "1", route)
        assert {client.get(address).status_code, client.post(address).status_code} == {403}, route
        assert "/accounts/login/" in Client().get(address).url


@pytest.mark.parametrize("filled", [False, True])
def test_every_plain_page_opens(request, staff, filled):
    if filled:
        request.getfixturevalue("starter")
    for route in routes():
        if "<" not in route and "^" not in route and not route.startswith("/_allauth"):
            assert staff.get(route).status_code < 500, route


def test_markup_stays_text_on_every_page_that_shows_it(make_recipe, make_member, train, staff):
    texts = dict.fromkeys(("description", "author", "makes", "category"), MARKUP)
    recipe = make_recipe(MARKUP, [MARKUP], steps=[MARKUP], tags=[MARKUP], **texts)
    reviews.write(make_member(name=MARKUP), recipe, rating=5, text=MARKUP)
    train()
    pages = ["/", "/recipes/", f"/recipes/{recipe.pk}/", f"/admin/recipes/{recipe.pk}/"]
    for address in [*pages, "/admin/members/"]:
        page = staff.get(address).text
        assert "&lt;script&gt;" in page, address
        assert "<script>alert" not in page, address


def test_a_recipe_opened_by_link_warns_and_names_the_ingredient(make_recipe, make_member, client):
    recipe = make_recipe("Noodles", ["200 g rice noodles", "2 tbsp peanut butter"])
    client.force_login(make_member(allergies=["peanut"]))
    assert "2 tbsp peanut butter: Contains peanut" in client.get(recipe.get_absolute_url()).text


def test_a_recipe_page_says_none_found_and_never_free_from(make_recipe, client):
    page = client.get(make_recipe().get_absolute_url()).text
    assert "none found" in page
    assert "free from" not in page.lower()


def test_an_unknown_ingredient_earns_no_diet(make_recipe, client):
    recipe = make_recipe("Rice", ["1 cup rice", "1 glorp"])
    assert client.get(f"/api/v1/recipes/{recipe.pk}/").json()["diets"] == []
    assert "none found" not in client.get(recipe.get_absolute_url()).text


def test_the_starter_set_is_wide_and_has_no_ratings(starter):
    recipes = Recipe.objects.all()
    assert len(recipes) >= 120
    assert len({recipe.cuisine for recipe in recipes if recipe.cuisine_stated}) >= 20
    assert not any(recipe.review_count for recipe in recipes)
    assert all(recipe.steps and any(line.quantity for line in recipe.lines) for recipe in recipes)


def test_the_admin_removes_the_starter_set_in_one_step(starter, staff, member, api, work, client):
    reviews.write(member, kept := starter("Beef Pho"), rating=5)
    staff.post(staff.get("/admin/").context["starter"].get_absolute_url() + "undo/")
    work()
    assert list(Recipe.objects.all()) == [kept]
    assert client.get("/api/v1/feed/").json()["results"] == []
    assert client.get(kept.get_absolute_url()).status_code == 404
    assert api.get(kept.get_absolute_url()).status_code == 200
    assert staff.get("/admin/").context["starter"] is None


@pytest.mark.parametrize("indexed", [True, False])
def test_the_admin_is_told_the_size_of_the_catalogue(
    make_recipe, member, staff, monkeypatch, indexed
):
    reviews.write(member, make_recipe(), rating=5)
    make_recipe("Unrated")
    writing.create(member, {"title": "Private", "ingredients": ["1 egg"]})
    if not indexed:
        monkeypatch.setattr(reading, "_latest", lambda: (None, False))

    shown = staff.get("/admin/").context

    assert (shown["recipes"], shown["reviews"]) == (2, 1)


def test_a_large_request_is_refused_except_an_admins_import(site, client, staff):
    def upload(browser, address):
        return browser.post(address, {"files": io.BytesIO(b"title,ingredients\n" * 2**20)})

    assert upload(client, "/admin/imports/").status_code == 413
    assert upload(staff, "/accounts/login/").status_code == 413
    assert upload(staff, "/admin/imports/").status_code == 302


def test_an_unusable_upload_gets_its_sentence(staff):
    (file := io.BytesIO(b"just some words")).name = "notes.txt"
    page = staff.post("/admin/imports/", {"files": file}, follow=True)
    assert "notes.txt" in str(next(iter(page.context["messages"])))


def test_the_schema_is_valid_and_free_of_warnings(site):
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=(out := io.StringIO()))
    assert "/api/v1/feed/" in out.getvalue()


@pytest.mark.parametrize(
    ("minutes", "text"), [(5, "5 min"), (60, "1 h"), (95, "1 h 35 min"), (259260, "180 days 1 h")]
)
def test_durations_read_as_a_cook_says_them(minutes, text):
    assert duration(minutes) == text


def test_a_misspelt_food_to_avoid_is_pointed_out(staff):
    page = staff.post("/me/", {"excluded_foods": "olives, mushroomz"}, follow=True)
    assert "exact word is avoided: mushroomz." in page.text


def test_an_upgrade_that_changes_the_foods_has_recipes_analysed_again(make_recipe, work, command):
    make_recipe("Toast", ["peanut butter"])
    Recipe.objects.update(marks=[])
    Catalogue.objects.update(shipped_foods="an older release")
    command("migrate")
    work()
    assert "peanut" in Recipe.objects.get().contains


def test_a_heading_is_evidence_of_an_allergen(make_recipe):
    recipe = make_recipe("Pudding", ["rice", "sugar"], ingredient_headings={1: "Walnut topping"})
    assert "tree-nut" in recipe.contains


@pytest.mark.parametrize("address", ["/recipes/", "/recipes/{}/", "/feed/top_picks/"])
def test_a_browser_never_keeps_a_fragment_in_place_of_its_page(make_recipe, client, address):
    assert "HX-Request" in client.get(address.format(make_recipe().pk))["Vary"]
