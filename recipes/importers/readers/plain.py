"""A site's own recipes and ratings, under the column names that people give them."""

import re
from collections.abc import Sequence, Set
from itertools import pairwise

from recipes.importers.readers import cells
from recipes.importers.readers.cleaning import clean_recipe, clean_review
from recipes.importers.readers.dataset import Fields, Format, as_fields
from recipes.importers.readers.nested import ingredient_entries, names, step_entries
from recipes.importers.records import RecipeRecord, ReviewRecord
from recipes.parsing.nutrition import parse_nutrition
from recipes.parsing.text import strip_markup

SOURCE = "plain"


def _columns(**synonyms: str) -> dict[str, tuple[str, ...]]:
    return {field: (field, *others.split()) for field, others in synonyms.items()}


# As `field_key` spells them, the preferred name first.
_RECIPE = _columns(
    id="recipeid identifier uid slug",
    title="name recipename recipetitle recipe dish dishname titel titre",
    ingredients="ingredient ingredientlist ingredientslist ingredientlines recipeingredient "
    "recipeingredients zutaten",
    steps="instructions directions method preparation procedure recipeinstructions zubereitung",
    notes="note tips",
    description="summary intro about beschreibung",
    minutes="totaltime totalminutes totaltimeminutes totaltimemins time timeminutes mins duration "
    "readyin readyinminutes",
    prepminutes="preptime prep preparationtime preptimeminutes preptimemins",
    cookminutes="cooktime cook cookingtime cooktimeminutes cooktimemins",
    servings="serves portions portionen",
    makes="yield yields recipeyield",
    cuisine="cuisines recipecuisine",
    tags="tag keywords labels categories",
    category="recipecategory",
    meal="course mealtype",
    author="authorname by chef",
    published="datepublished publishedat publisheddate date created createdat dateadded submitted",
    url="sourceurl link source",
    image="imageurl photo photourl picture",
)
_RATING = _columns(
    user="userid reviewerid reviewer authorid memberid member username author",
    name="username reviewername authorname",
    recipe="recipeid itemid item",
    rating="stars score starrating",
    review="text comment comments reviewtext",
    date="timestamp time created createdat ratedat datesubmitted reviewdate",
)

# Entities end in a semicolon too.
_LISTED_INGREDIENT = re.compile(r"(?:&#?\w{1,31};|\([^()]{0,200}\)|[^;|])+")
_LISTED_TAG = re.compile(r"(?:&#?\w{1,31};|[^,;|\n])+")
_SEVERAL = re.compile(r"[\n;|]|^\[")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_NUMBER = re.compile(r"[0-9]{1,9}(?:\.[0-9]+)?")


def _recipe(row: Fields) -> RecipeRecord:
    value = {field: cells.first(row, keys) for field, keys in _RECIPE.items()}
    if isinstance(minutes := value["minutes"], str) and _THOUSANDS_OR_DECIMALS.fullmatch(minutes):
        raise ValueError(f"The time “{minutes}” could be thousands or decimals; omit the point.")
    return clean_recipe(
        id=value["id"],
        title=value["title"],
        ingredients=list(ingredient_entries(_ingredients(value["ingredients"]))),
        steps=list(step_entries(cells.entries(value["steps"]))),
        notes=list(step_entries(cells.entries(value["notes"]))),
        description=value["description"],
        minutes=minutes,
        prep_minutes=value["prepminutes"],
        cook_minutes=value["cookminutes"],
        yields=[value["servings"], value["makes"]],
        nutrition=parse_nutrition(row | as_fields(row.get("nutrition"))),
        tags=names(_split(value["tags"], _LISTED_TAG)),
        category=next(names(cells.entries(value["category"])), None),
        meal=next(names(cells.entries(value["meal"])), None),
        cuisines=list(names(cells.entries(value["cuisine"]))),
        author=next(names(cells.entries(value["author"])), None),
        published=cells.day(value["published"]),
        url=value["url"],
        image_url=value["image"],
    )


def _ingredients(value: object) -> Sequence[object]:
    """Also from a cell of HTML, and from sections by name: {"Dough": [...], "Filling": [...]}."""
    if isinstance(value, dict) and all(isinstance(part, list) for part in value.values()):
        return [{"name": name, "items": part} for name, part in value.items() if part]
    return _split(strip_markup(value) if isinstance(value, str) else value, _LISTED_INGREDIENT)


def _split(value: object, pattern: re.Pattern[str]) -> Sequence[object]:
    """A list, or text parted at its separators. Ingredients on several lines are parted there."""
    listed = cells.entries(value)
    if not isinstance(value, str) or listed != [value.strip()]:
        return listed
    by_line = pattern is _LISTED_INGREDIENT and len(value.strip().splitlines()) > 1
    return listed if by_line else pattern.findall(value)


def _rating(row: Fields) -> ReviewRecord:
    first = cells.first  # unrolled, since the dumps hold millions of these
    rating = first(row, _RATING["rating"])
    review = clean_review(
        first(row, _RATING["recipe"]),
        first(row, _RATING["user"]),
        first(row, _RATING["name"]),
        rating,
        first(row, _RATING["review"]),
        first(row, _RATING["date"]),
    )
    if not review.text and rating is None:
        raise ValueError("The row has neither a rating nor a review.")
    return review


def _other_scale(rows: list[Fields]) -> str:
    """On a scale of ten a 4 is a poor mark, so rejecting only the rows above 5 would mislead."""
    stated = (str(cells.first(row, _RATING["rating"])).replace(",", ".") for row in rows)
    ratings = [float(found[0]) for found in map(_NUMBER.match, stated) if found]
    high = [rating for rating in ratings if 5 < rating <= 100]
    mostly, often = len(high) > max(1, len(ratings) / 2), len(high) >= max(5, len(ratings) / 10)
    likes = len(ratings) >= 10 and min(ratings) < 1 and max(ratings) == 1
    if mostly or often or likes:
        return f"has ratings up to {max(high or ratings):g}; convert them to 1 to 5 stars."
    return ""


def _row_for_each_ingredient(rows: list[Fields]) -> str:
    """Read as recipes, each row would replace the last, and the allergens in it."""
    fields = (_RECIPE["id"], _RECIPE["title"], _RECIPE["ingredients"])
    # Without an id or a column in the singular, rows of one title may well be different recipes.
    telling = (row for row in rows if "ingredient" in row or cells.first(row, _RECIPE["id"]))
    cut = [[str(cells.first(row, keys)) for keys in fields] for row in telling]
    continued = sum(
        before[:2] == row[:2] and before[2] != row[2] and not _SEVERAL.search(row[2])
        for before, row in pairwise(cut)
    )
    if continued >= max(2, len(rows) / 2):
        return "has a row for each ingredient; put a recipe's ingredients in one cell, one a line."
    return ""


def _has(keys: Set[str], *columns: tuple[str, ...]) -> bool:
    return not any(map(keys.isdisjoint, columns))


RECIPES = Format(
    "plain",
    "Recipes",
    "recipes",
    SOURCE,
    lambda keys: _has(keys, _RECIPE["title"], _RECIPE["ingredients"]),
    _recipe,
    date_keys=_RECIPE["published"],
    objection=_row_for_each_ingredient,
)
RATINGS = Format(
    "plain",
    "Ratings",
    "reviews",
    SOURCE,
    lambda keys: (
        _has(keys, _RATING["user"], _RATING["recipe"], (*_RATING["rating"], "review"))
        and not keys >= {"u", "i"}  # Food.com's training splits repeat its RAW reviews
    ),
    _rating,
    date_keys=_RATING["date"],
    objection=_other_scale,
)
