import base64
import gzip
import json

import pytest

from recipes.importers.records import RecipeRecord
from tests.readers.samples import MICRODATA, as_json, picture, records_in, zipped

PHOTO = picture()
UUID = "0b6e1f0a-52c4-4d7e-9a53-7c1d2e3f4a5b"
SCHEMA = {
    "@context": "https://schema.org",
    "@type": "Recipe",
    "name": "Käse toast",
    "recipeYield": "4.5 servings",
    "totalTime": "PT4200S",
    "recipeIngredient": ["1 slice bread", "50 g Käse"],
    "recipeInstructions": [
        {"@type": "HowToSection", "name": "Nothing", "itemListElement": []},
        {
            "@type": "HowToSection",
            "name": "Prep",
            "itemListElement": [{"@type": "HowToStep", "text": text} for text in ("Cut.", "Top.")],
        },
    ],
}
PAGE = f'<html><script type="application/ld+json">{json.dumps(SCHEMA, ensure_ascii=False)}</script>'
MEALIE = {
    "id": UUID,
    "name": "Dal",
    "slug": "dal",
    "recipeServings": 4.0,
    "recipeYieldQuantity": 2.0,
    "recipeYield": "litres",
    "totalTime": "1 hour",
    "recipeCategory": [{"name": "Dinner"}],
    "tags": [{"name": "Indian"}],
    "recipeIngredient": [
        {"quantity": 1.5, "unit": {"name": "cup"}, "food": {"name": "lentils"}, "note": "rinsed"},
        {"quantity": 0.0, "unit": None, "food": None, "note": "2 tbsp ghee", "title": "Tarka"},
    ],
    "recipeInstructions": [{"title": "", "text": "Simmer."}, {"title": "Tarka", "text": "Fry."}],
    "nutrition": {"calories": "310", "fatContent": None},
    "notes": [{"title": "Tip", "text": "It freezes."}],
}
DAL = RecipeRecord(
    id=UUID,
    title="Dal",
    ingredients=["1.5 cup lentils, rinsed", "2 tbsp ghee"],
    ingredient_headings={1: "Tarka"},
    steps=["Simmer.", "Fry.", "Tip: It freezes."],
    step_headings={1: "Tarka", 2: "Notes"},
    minutes=60,
    servings=4,
    makes="2 litres",
    nutrition={"calories": 310},
    tags=["Indian"],
    category="Dinner",
    meal="main",
    cuisine="indian",
    photo=PHOTO,
)


@pytest.mark.parametrize(
    "content",
    [
        as_json(SCHEMA),
        as_json({"@graph": [{"@type": "WebSite", "name": "A blog"}, SCHEMA]}),
        PAGE.encode(),
        PAGE.replace("<html>", '<html><meta charset="iso-8859-1">').encode("latin-1"),
    ],
    ids=["json", "graph", "page without a charset", "latin-1 page"],
)
def test_schema_org_markup_keeps_letters_sections_and_fractions(read, content):
    [record] = read(content)

    assert (record.title, record.servings, record.minutes) == ("Käse toast", 4.5, 70)
    assert (record.steps, record.step_headings) == (["Cut.", "Top."], {0: "Prep"})


@pytest.mark.parametrize(
    "content",
    [
        MICRODATA.encode("cp1252"),
        MICRODATA.encode("utf-16"),
        b'<meta charset="macintosh">' + MICRODATA.replace("½", "&frac12;").encode("mac_roman"),
        b'<meta charset="iso-8859-1">' + MICRODATA.encode(),
        b'<meta charset="utf-8"><!-- \xa9 -->' + MICRODATA.encode(),
    ],
    ids=["undeclared", "utf-16", "mac", "wrongly declared", "stray byte"],
)
def test_a_page_keeps_its_letters_however_it_is_encoded(read, content):
    [record] = read(content)

    assert (record.title, record.ingredients) == ("Crème brûlée", ["½ cup cream", "4 eggs"])


def test_the_list_of_a_page_that_is_cut_off_is_incomplete(read):
    pages = MICRODATA, MICRODATA.partition("4 eggs")[0], PAGE

    assert [read(page.encode())[0].ingredients_complete for page in pages] == [True, False, True]


def test_an_address_that_is_not_http_is_dropped(read):
    [record] = read(as_json(SCHEMA | {"url": "javascript:alert(1)", "image": "file:///a.jpg"}))

    assert (record.url, record.image_url) == ("", "")


@pytest.mark.parametrize(
    ("recipe", "photo"),
    [("recipes/dal/dal.json", "recipes/dal/images/original.webp"), ("dal.json", "original.webp")],
)
def test_a_mealie_export_comes_with_its_photo(read, recipe, photo):
    assert read(zipped({recipe: as_json(MEALIE), photo: PHOTO})) == [DAL]


def test_a_mealie_backup_gives_the_same_recipe_and_nothing_else(read):
    key = UUID.replace("-", "")

    def own(*rows):
        return [row | {"recipe_id": key} for row in rows]

    head = ("name", "slug", "recipeServings", "recipeYieldQuantity", "recipeYield", "totalTime")
    database = {
        "recipes": [{"id": key} | {name: MEALIE[name] for name in head}],
        "ingredient_foods": [{"id": "f", "name": "lentils"}],
        "ingredient_units": [{"id": "u", "name": "cup"}],
        "recipes_ingredients": own(
            {"position": 1, "quantity": 0, "note": "2 tbsp ghee", "title": "Tarka"},
            {"position": 0, "quantity": 1.5, "unit_id": "u", "food_id": "f", "note": "rinsed"},
        ),
        "recipe_instructions": own(*MEALIE["recipeInstructions"]),
        "notes": own(*MEALIE["notes"]),
        "recipe_nutrition": own({"calories": "310", "fat_content": None}),
        "tags": [{"id": "t", "name": "Indian"}],
        "recipes_to_tags": own({"tag_id": "t"}),
        "categories": [{"id": "c", "name": "Dinner"}],
        "recipes_to_categories": own({"category_id": "c"}),
        "users_to_recipes": own({"user_id": "someone", "rating": 5}),
    }
    photo = f"data/recipes/{UUID}/images/original.webp"

    assert read(zipped({"database.json": as_json(database), photo: PHOTO})) == [DAL]


def test_a_paprika_archive_comes_with_its_photo(read):
    recipe = {"uid": "A1", "hash": "", "name": "Tea", "ingredients": "tea\nwater"}
    recipe |= {"directions": "Boil.\n\nSteep.", "photo_data": base64.b64encode(PHOTO).decode()}

    [record] = read(zipped({"Tea.paprikarecipe": gzip.compress(as_json(recipe))}))

    assert (record.id, record.steps, record.photo) == ("A1", ["Boil.", "Steep."], PHOTO)


def test_each_tandoor_recipe_has_its_own_photo_and_its_templates_filled_in(read):
    def packed(name, photo):
        line = {"amount": "2.000", "unit": {"name": "g"}, "food": {"name": name}, "note": ""}
        step = {"instruction": "Steep {{ ingredients[0] }}.", "ingredients": [line]}
        recipe = {"name": name, "working_time": 5, "steps": [step]}
        return zipped({"recipe.json": as_json(recipe), "image.jpg": photo})

    records = read(zipped({"1.zip": packed("tea", PHOTO), "2.zip": packed("mint", b"other")}))

    assert [(record.steps, record.photo) for record in records] == [
        (["Steep 2 g tea."], PHOTO),
        (["Steep 2 g mint."], b"other"),
    ]


def test_a_damaged_member_is_reported_and_spares_the_others(read):
    members = {"a/recipe.json": as_json(SCHEMA), "a/full.jpg": PHOTO, "b/recipe.json": b'{"na'}

    good, bad = read(zipped(members))

    assert good.photo == PHOTO
    assert "b/recipe.json is cut off" in bad.reason


@pytest.mark.parametrize(
    ("app", "count", "photos"),
    [("mealie", 3, 3), ("nextcloud", 3, 2), ("paprika", 5, 5), ("tandoor", 1, 1)],
)
def test_real_archives_give_every_recipe_and_photo(reference, app, count, photos):
    records = records_in(reference / "app-exports" / f"{app}.zip")

    assert [bool(record.ingredients and record.steps) for record in records] == [True] * count
    assert sum(bool(record.photo) for record in records) == photos
