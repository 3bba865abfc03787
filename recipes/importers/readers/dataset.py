"""What readers hand to the loader, and what they hand to each other."""

import re
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from recipes.importers.records import Record, Rejection
from recipes.parsing.text import clean_line
from recipes.parsing.words import slug

Kind = Literal["recipes", "reviews", "examples"]
Fields = dict[str, Any]  # a row's raw values, by `field_key`
Content = Fields | Record | Rejection  # a row that may still have to be parsed
Item = tuple[int, float, Fields | Rejection]  # line, progress, content

PHOTO = "@photo"  # where an archive's reader puts the picture that lies beside a recipe
FOLDER = "@folder"  # where it looks for that picture, if not in the folder of the file


class Row(NamedTuple):
    line: int  # where the row starts; in an archive of small files or in Parquet, its number
    progress: float
    size: int  # roughly, in bytes
    content: Content


@dataclass(frozen=True)
class Dataset:
    name: str
    format: str
    label: str
    kind: Kind
    source: str
    other_source: str
    size: int
    rows: Callable[[], Iterator[Row]]  # starts again on each call; may raise UnusableFile midway
    parse: Callable[[Content], Record | Rejection]  # picklable, and never raises


@dataclass(frozen=True)
class Format:
    """One layout of fields, whichever kind of file holds it."""

    key: str
    label: str
    kind: Kind
    source: str
    matches: Callable[[Set[str]], bool]
    parse: Callable[[Fields], Record]  # raises ValueError, with a sentence, to reject a row
    other_source: str = ""  # for ratings: a source whose files can look just the same
    date_keys: tuple[str, ...] = ()
    # Given the first rows, says why the whole file is unusable, or returns "".
    objection: Callable[[list[Fields]], str] | None = None


@dataclass(frozen=True)
class Table:
    """The rows of a file or sheet, with their format recognised but their values still raw."""

    name: str
    format: Format
    items: Callable[[], Iterator[Item]]
    single: bool = False  # the whole file is one recipe


_HINT = re.compile(r"\((?:(?:in )?min\w*\.?|optional|required|kcal|m?g|[01] ?- ?5|out of 5)\)")


@lru_cache(maxsize=4096)
def field_key(name: str) -> str:
    """One spelling for RecipeId, recipe_id and "Recipe ID". JSON-LD keeps its @."""
    return "@" * name.startswith("@") + slug(_HINT.sub("", name[:200].lower())).replace("-", "")


def as_fields(value: object) -> Fields:
    """An object's values by `field_key`. Anything else has no fields."""
    if not isinstance(value, Mapping):
        return {}
    return {field_key(name): content for name, content in value.items()}


def parse_item(parse: Callable[[Fields], Record], item: Content) -> Record | Rejection:
    if not isinstance(item, dict):
        return item
    try:
        return parse(item)
    except ValueError as error:
        reason = str(error)
    except Exception as error:  # a value of a shape that no reader foresaw must not end the import
        reason = f"The row is not laid out as its format requires ({type(error).__name__})."
    values = (str(value)[:200] for value in item.values() if isinstance(value, str | int | float))
    return rejection(reason, ", ".join(filter(None, values)))


def rejection(reason: str, excerpt: str) -> Rejection:
    return Rejection(clean_line(reason[:500]), clean_line(excerpt[:200]))
