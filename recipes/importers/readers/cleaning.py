"""The one way from a source's raw values to a clean record."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import lru_cache
from itertools import groupby

from recipes.importers.readers import cells, limits
from recipes.importers.records import Amounts, RecipeRecord, ReviewRecord
from recipes.parsing.cuisines import CUISINES, cuisine_from_tags, cuisine_slug
from recipes.parsing.durations import MAX_MINUTES, parse_minutes
from recipes.parsing.meals import meal_from_tags, meal_of
from recipes.parsing.sections import Heading, split_headings, unnumbered
from recipes.parsing.text import clean_line, clean_lines, clean_prose
from recipes.parsing.yields import parse_yield

_NO_TIME = re.compile(r"(?:P[T0DHMS]*|0[0:]*(?: ?min\w*)?)?", re.IGNORECASE)
_ALTERNATIVES = re.compile(r"[,;/|]")

_tag = lru_cache(maxsize=4096)(cells.label)


def clean_recipe(
    *,
    title: object,
    ingredients: Sequence[object],
    id: object = None,
    ingredients_complete: bool = True,
    amounts: Amounts = Amounts.FULL,
    steps: Sequence[object] = (),
    notes: Sequence[object] = (),
    description: object = None,
    minutes: object = None,
    prep_minutes: object = None,
    cook_minutes: object = None,
    yields: Sequence[object] = (),
    nutrition: dict[str, float] | None = None,
    tags: Iterable[str] = (),
    category: object = None,
    meal: object = None,
    cuisines: Sequence[object] = (),
    author: object = None,
    author_id: str = "",
    published: date | None = None,
    url: object = None,
    image_url: object = None,
    photo: bytes = b"",
) -> RecipeRecord:
    """Raises ValueError, with a sentence, for a recipe that cannot be used."""
    name = clean_line(cells.text(title))
    if not name:
        raise ValueError("The recipe has no title.")
    if len(name) > limits.TITLE:
        raise ValueError(f"The title is longer than {limits.TITLE} characters.")
    lines, ingredient_headings = _sections(ingredients, clean_lines)
    method, step_headings = _sections(
        [*steps, Heading("Notes"), *notes] if notes else steps, _split_steps
    )
    if not lines and (ingredients_complete or not method):
        raise ValueError("The recipe has no ingredients.")
    if max(len(lines), len(method)) > limits.LIST_ITEMS:
        raise ValueError(f"The recipe has more than {limits.LIST_ITEMS:,} ingredients or steps.")
    if max(map(len, lines), default=0) > limits.INGREDIENT:
        raise ValueError(f"An ingredient is longer than {limits.INGREDIENT:,} characters.")

    labels = list(dict.fromkeys(filter(None, map(_tag, tags))))[: limits.LIST_ITEMS]
    section = cells.label(category) if category else ""
    servings, makes = _yield(yields)
    return RecipeRecord(
        id=cells.identifier(id, "recipe id"),
        title=name,
        ingredients=lines,
        ingredient_headings=ingredient_headings,
        ingredients_complete=ingredients_complete,
        amounts=amounts,
        steps=method,
        step_headings=step_headings,
        description=cells.prose(description),
        minutes=parse_minutes(minutes) or _sum_of_times(prep_minutes, cook_minutes),
        prep_minutes=parse_minutes(prep_minutes),
        cook_minutes=parse_minutes(cook_minutes),
        servings=servings,
        makes=makes,
        nutrition=nutrition or {},
        tags=labels,
        category=section,
        meal=(meal_from_tags([cells.label(meal)]) if meal else "")
        or (meal_from_tags([section]) if section else "")
        or meal_of(name, labels),
        cuisine=_stated_cuisine(cuisines) or cuisine_from_tags([section, *labels]),
        author=cells.label(author) if author else "",
        author_id=author_id,
        published=published,
        url=cells.web_address(url),
        image_url=cells.web_address(image_url),
        photo=photo if len(photo) <= limits.PHOTO_BYTES else b"",
    )


def clean_review(
    recipe: object, reviewer: object, name: object, rating: object, text: object, written: object
) -> ReviewRecord:
    """Raises ValueError, with a sentence, for a review that cannot be used."""
    recipe_id = cells.identifier(recipe, "recipe id")
    reviewer_id = cells.identifier(reviewer, "reviewer id")
    if not recipe_id or not reviewer_id:
        raise ValueError(f"The review names no {'reviewer' if recipe_id else 'recipe'}.")
    return ReviewRecord(
        recipe=recipe_id,
        reviewer=reviewer_id,
        reviewer_name=cells.label(name) if name else "",
        rating=cells.stars(rating),
        text=cells.prose(text),
        written=cells.moment(written),
    )


def _sections(
    entries: Sequence[object], split: Callable[[str], list[str]]
) -> tuple[list[str], dict[int, str]]:
    """Lines and headings. Runs of text are cleaned in one piece, which is several times faster."""
    lines: list[str] = []
    for kind, run in groupby(entries, type):
        if kind is Heading:
            lines += (Heading(cells.label(heading)) for heading in run)
        else:
            lines += split(cells.joined(run))
    return split_headings(lines)


def _split_steps(text: str) -> list[str]:
    return unnumbered(clean_prose(text))


def _sum_of_times(*times: object) -> int | None:
    """Unknown if a part is unreadable: ten minutes and "overnight" is not a ten-minute dish."""
    stated = [parse_minutes(time) for time in times if not _NO_TIME.fullmatch(cells.optional(time))]
    total = sum(filter(None, stated))
    return total if all(stated) and 0 < total <= MAX_MINUTES else None


def _yield(stated: Sequence[object]) -> tuple[float | None, str]:
    servings, makes = None, ""
    for each in stated:
        count, other = parse_yield(cells.label(each))
        servings, makes = servings or count, makes or other
    return servings, makes


def _stated_cuisine(stated: Sequence[object]) -> str:
    """Sites fill this field freely: "California, Easy, Vegan", or even "Main course"."""
    if not stated:
        return ""
    names = [name for each in stated for name in _ALTERNATIVES.split(cells.label(each))]
    slugs = [slug for name in names if (slug := cuisine_slug(name))]
    if known := [slug for slug in slugs if slug in CUISINES]:
        return cuisine_from_tags(known) or known[0]
    return next((slug for slug in slugs if not meal_from_tags([slug])), "")
