"""Recipe pages, read by recipe-scrapers. Nothing here makes a request."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import urljoin

from recipes.importers.readers import cells, limits
from recipes.importers.readers.cleaning import clean_recipe
from recipes.importers.readers.dataset import Fields, Format, Item, Table, as_fields
from recipes.importers.readers.files import File
from recipes.importers.readers.nested import names, step_entries
from recipes.importers.readers.schema_org import address_id
from recipes.importers.records import RecipeRecord, UnusableFile
from recipes.parsing.nutrition import parse_nutrition
from recipes.parsing.sections import Heading

_END = re.compile("</(?:body|html)>", re.IGNORECASE)
_UNREADABLE = "\N{REPLACEMENT CHARACTER}"


def read_page(page: bytes, url: str = "") -> RecipeRecord:
    """The recipe on a page that came from `url`, if known. Raises ValueError if it has none."""
    from bs4 import BeautifulSoup, SoupStrainer
    from recipe_scrapers import scrape_html
    from w3lib.encoding import html_to_unicode

    _, html = html_to_unicode(None, page)  # as a browser would
    head = BeautifulSoup(html, "html.parser", parse_only=SoupStrainer(["link", "meta"]))
    stated = [
        *(tag.get("href") for tag in head.select("link[rel=canonical]")),
        *(tag.get("content") for tag in head.select('meta[property="og:url"]')),
    ]
    url = next(filter(None, (_absolute(url, each) for each in (*stated, url))), "")
    try:
        scraper = scrape_html(html, url or "https://unknown.invalid/", supported_only=False)
    except Exception:  # recipe-scrapers lets its parsers' own errors through
        raise ValueError("The page holds no recipe that can be read.") from None

    # The library cleans the markup too eagerly for these: it reads "4.5 servings" as 4.
    node = as_fields(scraper.schema.data)
    url = url or cells.web_address(node.get("url"))
    categories = cells.text(_ask(scraper, "category")).split(",")
    record = clean_recipe(
        id=address_id(url),
        title=_ask(scraper, "title"),
        ingredients=_ingredients(scraper),
        # JSON is whole or unreadable, but a list in a page that is cut off just looks shorter.
        ingredients_complete=scraper.schema.format == "json-ld" or bool(_END.search(html)),
        steps=_steps(scraper, node),
        description=_ask(scraper, "description"),
        minutes=_time(scraper, node, "total_time"),
        prep_minutes=_time(scraper, node, "prep_time"),
        cook_minutes=_time(scraper, node, "cook_time"),
        yields=list(names(node.get("recipeyield"))) or [_ask(scraper, "yields")],
        nutrition=parse_nutrition(as_fields(_ask(scraper, "nutrients"))),
        tags=[*categories[1:], *names(_ask(scraper, "keywords"))],
        category=categories[0],
        cuisines=[_ask(scraper, "cuisine")],
        author=next(names(_ask(scraper, "author")), None),
        published=cells.day_if_readable(node.get("datepublished")),
        url=url,
        image_url=_absolute(url, _ask(scraper, "image")),
    )
    wording = "".join([record.title, *record.ingredients, *record.steps])
    if _UNREADABLE in wording and _UNREADABLE.encode() not in page:
        raise ValueError("The page is not in the encoding that it names; save it as UTF-8.")
    return record


def _ask(scraper: Any, field: str) -> Any:
    with suppress(Exception):  # a scraper raises whatever it meets when a page lacks a field
        return getattr(scraper, field)()
    return None


def _absolute(base: str, address: object) -> str:
    with suppress(ValueError):
        return cells.web_address(urljoin(base, address)) if address and type(address) is str else ""
    return ""


def _time(scraper: Any, node: Fields, field: str) -> object:
    """The markup's own words, unless the library knows better for this site."""
    scraped, stated = _ask(scraper, field), node.get(field.replace("_", ""))
    from_markup = scraped == _ask(scraper.schema, field)
    return stated if from_markup and stated and isinstance(stated, str) else scraped


def _ingredients(scraper: Any) -> list[str]:
    lines = _ask(scraper, "ingredients") or []
    groups = _ask(scraper, "ingredient_groups") or []
    # Groups are matched to lines by likeness, which can lose one.
    if sorted(lines) != sorted(line for group in groups for line in group.ingredients):
        return lines
    return [line for group in groups for line in (Heading(group.purpose or ""), *group.ingredients)]


def _steps(scraper: Any, node: Fields) -> list[str]:
    """The library gives a section's name as a step, so sections are read from the markup."""
    stated = node.get("recipeinstructions")
    marked = list(step_entries(stated)) if isinstance(stated, list) else []
    if any(isinstance(entry, Heading) for entry in marked):
        return marked
    return _ask(scraper, "instructions_list") or marked


def _saved_page(row: Fields) -> RecipeRecord:
    return read_page(row["page"])


# Known by its markup, not by its fields.
FORMAT = Format("page", "Saved recipe pages", "recipes", "web", lambda _: False, _saved_page)


def page_table(file: File) -> Table:
    return Table(file.name, FORMAT, partial(_items, file), single=True)


def _items(file: File) -> Iterator[Item]:
    if len(page := file.read(limits.ROW_BYTES + 1)) > limits.ROW_BYTES:
        raise UnusableFile(f"{file.name} is a page of over {limits.ROW_BYTES // limits.MB} MB.")
    yield 1, 1.0, {"page": page}
