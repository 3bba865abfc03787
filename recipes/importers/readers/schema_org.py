"""schema.org's Recipe, which Nextcloud Cookbook also stores."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from recipes.importers.readers import cells, limits
from recipes.importers.readers.cleaning import clean_recipe
from recipes.importers.readers.dataset import PHOTO, Fields, Format, as_fields
from recipes.importers.readers.nested import ingredient_entries, names, step_entries
from recipes.importers.records import RecipeRecord
from recipes.parsing.nutrition import parse_nutrition
from recipes.parsing.sections import Heading
from recipes.parsing.text import strip_markup


def recipe_nodes(value: dict[str, object]) -> Sequence[object]:
    """The recipes in a JSON-LD object, which also describes a site. Other JSON is itself."""
    if "@graph" not in value and "@type" not in value:
        return [value]
    graph = value.get("@graph")
    nodes = [node for node in (graph if isinstance(graph, list) else [graph, value]) if node]
    nodes += [node.get("mainEntity") for node in nodes if isinstance(node, dict)]
    return [node for node in nodes if isinstance(node, dict) and _is_recipe(node.get("@type"))]


def _is_recipe(types: object) -> bool:
    listed = types if isinstance(types, list) else [types]
    return any(isinstance(each, str) and each.lower().endswith("recipe") for each in listed)


def _recipe(node: Fields) -> RecipeRecord:
    url = _address(cells.first(node, ("url", "mainentityofpage", "@id")))
    categories = _split_names(node.get("recipecategory"))
    listed = cells.entries(cells.first(node, ("recipeingredient", "ingredients")))
    return clean_recipe(
        id=address_id(url),
        title=next(names(cells.first(node, ("name", "headline"))), None),
        ingredients=[
            entry if isinstance(entry, Heading) else strip_markup(entry)
            for entry in ingredient_entries(listed)
        ],
        steps=list(step_entries(cells.entries(node.get("recipeinstructions")))),
        description=next(names(node.get("description")), None),
        minutes=_time(node.get("totaltime")),
        prep_minutes=_time(node.get("preptime")),
        cook_minutes=_time(node.get("cooktime")),
        yields=list(names(node.get("recipeyield"))),
        nutrition=parse_nutrition(as_fields(node.get("nutrition"))),
        tags=[*categories[1:], *_split_names(node.get("keywords"))],
        category=next(iter(categories), None),
        cuisines=list(names(node.get("recipecuisine"))),
        author=next(names(node.get("author")), None),
        published=cells.day_if_readable(cells.first(node, ("datepublished", "datecreated"))),
        url=url,
        image_url=_address(node.get("image")),
        photo=node.get(PHOTO, b""),
    )


def address_id(url: str) -> str:
    """A web recipe is known by its address."""
    return url if len(url) <= limits.ID else hashlib.sha256(url.encode()).hexdigest()


def _split_names(value: object) -> list[str]:
    return [part for name in names(value) for part in name.split(",") if part.strip()]


def _time(value: object) -> object:
    return (
        cells.first(as_fields(value), ("maxvalue", "@value")) if isinstance(value, dict) else value
    )


def _address(value: object) -> str:
    entry = value[0] if isinstance(value, list) and value else value
    if isinstance(entry, dict):
        entry = cells.first(as_fields(entry), ("url", "contenturl", "@id"))
    return cells.web_address(entry)


def _nextcloud_recipe(node: Fields) -> RecipeRecord:
    # Not its address: a cook may keep two versions of one page's recipe.
    return replace(_recipe(node), id=cells.identifier(node.get("id"), "recipe id"))


FORMAT = Format(
    "schema.org",
    "schema.org recipes",
    "recipes",
    "web",
    lambda keys: "@type" in keys or keys >= {"name", "recipeingredient", "@context"},
    _recipe,
)
NEXTCLOUD = replace(
    FORMAT, key="nextcloud", label="Nextcloud Cookbook", source="nextcloud", parse=_nextcloud_recipe
)
