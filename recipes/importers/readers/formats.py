"""Which format a set of field names belongs to."""

from collections import Counter
from collections.abc import Iterable

from recipes.importers.readers import apps, export, foodcom, plain, schema_org, whats_cooking
from recipes.importers.readers.dataset import Format
from recipes.importers.records import UnusableFile
from recipes.parsing.text import clean_line

# The most particular first: nearly all of them would also pass as plain files.
_FORMATS = (
    export.FORMAT,
    *foodcom.FORMATS,
    *apps.FORMATS,
    schema_org.FORMAT,
    whats_cooking.FORMAT,
    plain.RECIPES,
    plain.RATINGS,
)


def recognise(names: Iterable[str]) -> Format | None:
    keys = set(names)
    return next((each for each in _FORMATS if each.matches(keys)), None)


def recognise_columns(name: str, keys: list[str]) -> Format | None:
    """Unlike an object's keys, columns can repeat, and then one would hide the other."""
    if found := recognise(keys):
        for key, count in Counter(filter(None, keys)).items():
            if count > 1:
                raise UnusableFile(f"{name} has two columns named “{key}”; remove one.")
    return found


def unrecognised(name: str, header: str) -> UnusableFile:
    found = f", but has “{shown}”" if (shown := clean_line(header[:100])) else ""
    return UnusableFile(
        f"{name} needs the columns title and ingredients, or user, recipe and rating{found}."
    )
