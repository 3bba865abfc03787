"""Food.com's two public dumps. A recipe or a person has the same id in both."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from recipes.importers.readers import cells, plain
from recipes.importers.readers.cleaning import clean_recipe, clean_review
from recipes.importers.readers.dataset import Fields, Format
from recipes.importers.records import Amounts, RecipeRecord, ReviewRecord
from recipes.parsing.capitals import restore_sentences, restore_steps, restore_title
from recipes.parsing.nutrition import from_daily_values, parse_nutrition

SOURCE = "food.com"

# The headings of Food.com's tree of tags, which say nothing about a dish.
_TAG_HEADINGS = (
    *("course", "cuisine", "dietary", "equipment", "free of something", "free of..."),
    *("high in something", "high in...", "low in something", "main ingredient"),
    *("number of servings", "occasion", "preparation", "presentation", "seasonal"),
    *("taste mood", "technique", "time to make"),
)
_TAG_NAMES = dict.fromkeys(_TAG_HEADINGS, "") | {
    "< 15 mins": "15 minutes or less",
    "< 30 mins": "30 minutes or less",
    "< 60 mins": "60 minutes or less",
    "< 4 hours": "4 hours or less",
    "condiments etc": "condiments",
    "crusts pastry dough 2": "crusts and pastry",
    "eggs dairy": "eggs and dairy",
    "healthy 2": "healthy",
    "lactose": "lactose free",
    "oamc freezer make ahead": "make ahead",
    "soups stews": "soups and stews",
}
_RAW_REVIEW_COLUMNS = {"userid", "recipeid", "date", "rating"}
_R_ITEM = re.compile(r'"(?:[^"\\]++|\\.)*+"|NA', re.DOTALL)
_R_CHARACTER = re.compile(r"<U\+([0-9A-F]{4})>")
_STOCK_DESCRIPTION = re.compile(r"Make and share this .* recipe from Food\.com\.")


def _raw_recipe(row: Fields) -> RecipeRecord:
    return clean_recipe(
        id=_recipe_id(row.get("id")),
        title=restore_title(cells.text(row.get("name"))),
        ingredients=cells.entries(row.get("ingredients")),
        amounts=Amounts.NONE,
        steps=restore_steps(cells.joined(cells.entries(row.get("steps"))).split("\n")),
        description=restore_sentences(cells.optional(row.get("description"))),
        minutes=row.get("minutes"),
        nutrition=_raw_nutrition(row.get("nutrition")),
        tags=map(_tag, cells.entries(row.get("tags"))),
        author_id=_author_id(row.get("contributorid")),
        published=cells.day(row.get("submitted")),
    )


def _raw_nutrition(value: object) -> dict[str, float]:
    figures = value if isinstance(value, list) else cells.text(value).strip("[] ").split(",")
    try:
        return from_daily_values(list(map(float, figures)))
    except (TypeError, ValueError):
        return {}


def _recipe(row: Fields) -> RecipeRecord:
    names = _vector(row.get("recipeingredientparts"))
    quantities = _vector(row.get("recipeingredientquantities"))
    # The dump lost every name that Food.com did not link, so the two lists often do not line up.
    complete = bool(names) and all(names) and len(names) == len(quantities)
    if complete:
        names = [f"{_quantity(q)} {name}" for q, name in zip(quantities, names, strict=True)]
    description = _from_r(cells.optional(row.get("description")))
    return clean_recipe(
        id=_recipe_id(row.get("recipeid")),
        title=restore_title(_from_r(cells.optional(row.get("name")))),
        ingredients=names,
        ingredients_complete=complete,
        amounts=Amounts.NO_UNITS if complete else Amounts.NONE,
        steps=_vector(row.get("recipeinstructions")),
        description="" if _STOCK_DESCRIPTION.fullmatch(description) else description,
        minutes=row.get("totaltime"),
        prep_minutes=row.get("preptime"),
        cook_minutes=row.get("cooktime"),
        yields=[row.get("recipeservings"), row.get("recipeyield")],
        nutrition=parse_nutrition(row),
        tags=map(_tag, _vector(row.get("keywords"))),
        category=row.get("recipecategory"),
        author=row.get("authorname"),
        author_id=_author_id(row.get("authorid")),
        published=cells.day(row.get("datepublished")),
        image_url=next(iter(_vector(row.get("images"))), None),
    )


def _review(row: Fields) -> ReviewRecord:
    get = row.get
    text = _from_r(cells.text(get("review")))
    return clean_review(
        get("recipeid"),
        get("authorid"),
        get("authorname"),
        get("rating"),
        text,
        get("datesubmitted"),
    )


def _vector(value: object) -> list[str]:
    """A Parquet list, or an R vector: c("a", NA), a lone "a", or character(0). NA becomes ""."""
    if isinstance(value, list):
        return [cells.optional(each) for each in value]
    content = _from_r(cells.optional(value))
    if content.startswith(('c("', "c(NA", '"')):
        return ["" if item == "NA" else cells.unquoted(item) for item in _R_ITEM.findall(content)]
    return [] if content == "character(0)" else list(map(cells.text, cells.entries(content)))


def _from_r(text: str) -> str:
    return _R_CHARACTER.sub(lambda code: chr(int(code[1], 16)), text) if "<U+" in text else text


def _quantity(text: str) -> str:
    return "-".join(part.strip() for part in text.replace("⁄", "/").split("-"))


@lru_cache(maxsize=2048)
def _tag(tag: str) -> str:
    name = tag.lower().replace("-", " ")
    return _TAG_NAMES.get(name, name)


def _recipe_id(value: object) -> str:
    if not (content := cells.optional(value)):
        raise ValueError("The recipe has no id.")
    return content


def _author_id(value: object) -> str:
    with suppress(ValueError):
        return cells.identifier(cells.optional(value), "author id")
    return ""


FORMATS = (
    Format(
        "foodcom-raw",
        "Food.com RAW recipes",
        "recipes",
        SOURCE,
        lambda keys: keys >= {"name", "id", "ingredients", "contributorid", "submitted"},
        _raw_recipe,
        date_keys=("submitted",),
    ),
    replace(
        plain.RATINGS,
        key="foodcom-raw",
        label="Ratings in Food.com's RAW layout",
        source=SOURCE,
        other_source=plain.SOURCE,
        matches=lambda keys: keys >= _RAW_REVIEW_COLUMNS and plain.RATINGS.matches(keys),
        date_keys=("date",),
    ),
    Format(
        "foodcom-reviews",
        "Food.com recipes",
        "recipes",
        SOURCE,
        lambda keys: keys >= {"recipeid", "name", "recipeingredientparts"},
        _recipe,
        date_keys=("datepublished",),
    ),
    Format(
        "foodcom-reviews",
        "Food.com reviews",
        "reviews",
        SOURCE,
        lambda keys: keys >= {"reviewid", "recipeid", "authorid", "rating", "datesubmitted"},
        _review,
        date_keys=("datesubmitted",),
    ),
)
