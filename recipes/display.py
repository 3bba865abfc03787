"""Template tags and filters, available in every template."""

import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from django import template
from django.template.defaultfilters import floatformat
from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment, PackageLoader, StrictUndefined

from recipes.cards import Card
from recipes.models import Recipe
from recipes.parsing.amounts import written
from recipes.parsing.cuisines import cuisine_name
from recipes.parsing.foods import TRAITS
from recipes.parsing.meals import MEALS
from recipes.parsing.nutrition import NUTRIENTS

register = template.Library()
register.filter(cuisine_name)


@register.filter
def meal_name(meal: str) -> str:
    return MEALS.get(meal, "")


@register.filter
def trait_names(traits: Iterable[str]) -> str:
    return ", ".join(TRAITS[trait].lower() for trait in sorted(traits))


@register.filter
def duration(minutes: float) -> str:
    """95 is "1 h 35 min". Only the two largest units are given."""
    hours, minutes = divmod(max(1, round(minutes)), 60)
    days, hours = divmod(hours, 24)
    parts = [(days, "day" if days == 1 else "days"), (hours, "h"), (0 if days else minutes, "min")]
    return " ".join(f"{amount} {unit}" for amount, unit in parts if amount)


@register.filter
def tint(recipe_id: int) -> int:
    """One of the stylesheet's six colours for a recipe without a photo."""
    return zlib.crc32(str(recipe_id).encode()) % 6


@register.filter
def seconds(count: float) -> str:
    return f"{count:.0f} s" if count < 90 else duration(count / 60)


@register.filter
def stars(rating: int) -> str:
    return "★" * rating + "☆" * (5 - rating)


@register.filter
def under(lines: list[str], headings: dict[str, str]) -> list[tuple[str, str]]:
    """Each line with the heading that stands above it, if any."""
    return [(headings.get(str(index), ""), line) for index, line in enumerate(lines)]


@register.filter
def nutrients(nutrition: dict[str, float]) -> list[tuple[str, str]]:
    return [
        (name.replace("_", " ").capitalize(), f"{nutrition[name]:,.0f} {unit}")
        for name, unit in NUTRIENTS.items()
        if name in nutrition
    ]


@register.filter
def clock(seconds: int) -> str:
    """For a timer, which needs the seconds that `duration` rounds away."""
    minutes, rest = divmod(seconds, 60)
    return f"{duration(minutes) if minutes else ''} {f'{rest} s' if rest else ''}".strip()


@register.filter
def amount(quantity: float) -> str:
    return written(quantity, None)


@register.filter
def share_of(part: int, whole: int) -> str:
    """For an estimate."""
    percent = round(100 * part / whole)
    return {0: "A few", 100: "Nearly all"}.get(percent, f"About {percent}%")


@lru_cache(maxsize=4096)
def _url(name: str, *args: object) -> str:
    return reverse(name, args=args)


# These parts repeat up to a hundred times a page, and Jinja renders them several times faster.
_jinja = Environment(
    loader=PackageLoader("recipes", "jinja2"), autoescape=True, undefined=StrictUndefined
)
_jinja.filters |= register.filters | {"floatformat": lru_cache(4096)(floatformat)}
_jinja.globals |= {"url": _url, "static": cache(static)}
_parts: Any = _jinja.get_template("parts.html").module


@register.simple_tag
def cards(cards: Iterable[Card], dismissible: bool = False) -> str:
    return _parts.cards(cards, dismissible)


@register.simple_tag
def card(card: Card) -> str:
    return cards([card])


@register.simple_tag
def cover(recipe: Card | Recipe, image: str | None) -> str:
    return _parts.cover(recipe, image)


@register.simple_tag
def filter_options(options: Iterable[Any], several: bool) -> str:
    return _parts.options(options, several)
