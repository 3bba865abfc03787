"""The exports of Paprika, Mealie and Tandoor. Their star ratings name no reviewer, so are left."""

import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from recipes.importers.readers import cells
from recipes.importers.readers.cleaning import clean_recipe
from recipes.importers.readers.dataset import PHOTO, Fields, Format, as_fields, field_key
from recipes.importers.readers.nested import ingredient_line, names
from recipes.importers.records import RecipeRecord
from recipes.parsing.nutrition import parse_nutrition
from recipes.parsing.sections import Heading

_NUTRIENT_LINE = re.compile(r"([A-Za-z][A-Za-z ]{0,30}):? ?([0-9][^\n;|]{0,15})")
_TANDOOR_PLACEHOLDER = re.compile(
    r"\{\{ ?(?:ingredients\[([0-9]{1,3})\](?:\.(\w+))?|scale\(([0-9.]{1,9})\)) ?\}\}"
)


def _paprika(row: Fields) -> RecipeRecord:
    nutrients = _NUTRIENT_LINE.findall(cells.text(row.get("nutritionalinfo")))
    return clean_recipe(
        id=row.get("uid"),
        title=row.get("name"),
        ingredients=[row.get("ingredients")],
        steps=[row.get("directions")],
        notes=[row.get("notes")],
        description=row.get("description"),
        minutes=row.get("totaltime"),
        prep_minutes=row.get("preptime"),
        cook_minutes=row.get("cooktime"),
        yields=[row.get("servings")],
        nutrition=parse_nutrition({field_key(name): amount for name, amount in nutrients}),
        tags=names(row.get("categories")),
        author=row.get("source"),
        published=cells.day_if_readable(row.get("created")),
        url=row.get("sourceurl"),
        image_url=row.get("imageurl"),
        photo=_decoded_photo(row.get("photodata")),
    )


def _decoded_photo(encoded: str | None) -> bytes:
    try:
        return base64.b64decode(encoded or "")
    except ValueError:
        return b""


def _mealie(row: Fields) -> RecipeRecord:
    categories = list(names(row.get("recipecategory")))
    made = row.get("recipeyield")
    if count := row.get("recipeyieldquantity"):
        made = ingredient_line(count, made, None, None)
    return clean_recipe(
        # Old versions number their recipes, and every installation starts from 1.
        id=row["id"] if isinstance(row.get("id"), str) else row.get("slug"),
        title=row.get("name"),
        ingredients=list(_mealie_ingredients(row)),
        steps=list(_mealie_texts(row.get("recipeinstructions"))),
        notes=[
            ": ".join(names([note.get("title"), note.get("text")]))
            for note in map(as_fields, cells.entries(row.get("notes")))
        ],
        description=row.get("description"),
        minutes=row.get("totaltime"),
        prep_minutes=row.get("preptime"),
        cook_minutes=cells.first(row, ("performtime", "cooktime")),
        yields=[row.get("recipeservings"), made],
        nutrition=parse_nutrition(as_fields(row.get("nutrition"))),
        tags=[*categories[1:], *names(row.get("tags"))],
        category=next(iter(categories), None),
        published=cells.day_if_readable(row.get("dateadded")),
        url=row.get("orgurl"),
        photo=row.get(PHOTO, b""),
    )


def _mealie_ingredients(row: Fields) -> Iterator[object]:
    for entry in cells.entries(row.get("recipeingredient")):
        if not (line := as_fields(entry)):
            yield entry
            continue
        yield Heading(cells.text(line.get("title")))
        food = line.get("food") or line.get("referencedrecipe")
        # An unparsed line is all in the note, beside a quantity of 1 that Mealie does not show.
        counted = line.get("quantity") not in (None, 0, 1) and not line.get("disableamount")
        if food or line.get("unit") or counted:
            yield ingredient_line(line.get("quantity"), line.get("unit"), food, line.get("note"))
        else:
            yield cells.first(line, ("display", "note", "originaltext"))


def _mealie_texts(value: object) -> Iterator[object]:
    for entry in cells.entries(value):
        step = as_fields(entry)
        yield Heading(cells.text(step.get("title")))
        yield step.get("text") if step else entry


def _tandoor(row: Fields) -> RecipeRecord:
    ingredients: list[str] = []
    steps: list[str] = []
    for step in map(as_fields, cells.entries(row.get("steps"))):
        parts = [as_fields(entry) for entry in cells.entries(step.get("ingredients"))]
        heading = Heading(cells.text(step.get("name")))
        instruction = cells.text(step.get("instruction"))
        ingredients += [heading, *map(_tandoor_line, parts)] if parts else []
        steps += [heading, _TANDOOR_PLACEHOLDER.sub(partial(_fill_in, parts), instruction)]
    return clean_recipe(
        title=row.get("name"),
        ingredients=ingredients,
        steps=steps,
        description=row.get("description"),
        prep_minutes=row.get("workingtime"),
        cook_minutes=row.get("waitingtime"),
        yields=[ingredient_line(row.get("servings"), row.get("servingstext"), None, None)],
        nutrition=parse_nutrition(as_fields(row.get("nutrition"))),
        tags=(name.removeprefix("Course: ") for name in names(row.get("keywords"))),
        url=row.get("sourceurl"),
        photo=row.get(PHOTO, b""),
    )


def _tandoor_line(part: Fields) -> str:
    if part.get("isheader"):
        return Heading(next(names([part.get("note"), part.get("food")]), ""))
    if part.get("noamount"):
        return ingredient_line(None, None, part.get("food"), part.get("note"))
    amount: object = cells.optional(part.get("amount"))
    with suppress(ValueError):
        amount = float(str(amount))  # older versions write "2.0000"
    return ingredient_line(amount, part.get("unit"), part.get("food"), part.get("note"))


def _fill_in(parts: list[Fields], placeholder: re.Match[str]) -> str:
    index, attribute, number = placeholder.groups()
    if number or int(index) >= len(parts):
        return number or ""
    part = parts[int(index)]
    return next(names(part.get(attribute)), "") if attribute else _tandoor_line(part | {"note": ""})


FORMATS = (
    Format(
        "paprika",
        "Paprika",
        "recipes",
        "paprika",
        lambda keys: keys >= {"uid", "name", "directions", "hash"},
        _paprika,
    ),
    Format(
        "mealie",
        "Mealie",
        "recipes",
        "mealie",
        lambda keys: keys >= {"slug", "name", "recipeingredient"},
        _mealie,
    ),
    Format(
        "tandoor",
        "Tandoor",
        "recipes",
        "tandoor",
        lambda keys: keys >= {"name", "steps", "workingtime"},
        _tandoor,
    ),
)
