"""Raw values, whatever their type, as the text, ids, lists and dates that records hold."""

import ast
import json
import math
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from typing import Any
from urllib.parse import urlsplit

from recipes.importers.readers import limits
from recipes.importers.readers.dataset import Fields
from recipes.importers.readers.files import UNDECODED
from recipes.parsing.dates import parse_moment
from recipes.parsing.numbers import plain_digits
from recipes.parsing.text import clean_line, clean_prose

# What R, pandas, SQL and spreadsheets write for a missing value. A title or id may really be "NA".
_PLACEHOLDERS = {
    *("", "-", "NA", "N/A", "n/a", "nan", "NaN", "NaT", "inf", "None", "null", "NULL", "\\N"),
    *("#N/A", "#DIV/0!", "#NAME?", "#NUM!", "#REF!", "#VALUE!"),
    *("0000-00-00", "0000-00-00 00:00:00"),
}
_WHOLE = re.compile(r"[0-9]+\.0+|[1-9](?:\.[0-9]+)?e\+[0-9]{2}")  # from pandas, and from R
_ROUNDED = re.compile(r"[1-9](?:[.,][0-9]+)?E\+[0-9]+")
_QUOTED = re.compile(r"""'(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+\"""", re.DOTALL)
_ESCAPE = re.compile(r"""\\(?:[\\'"nrt]|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5})""")
_STARS = re.compile(r"([0-5])(?:[.,]0+)? ?(?:stars?|(?:/|out of) ?5(?: stars)?)?", re.IGNORECASE)
_PLAIN_STARS = {"": None, "0": None, "1": 1, "2": 2, "3": 3, "4": 4, "5": 5}


def first(fields: Fields, keys: Iterable[str]) -> object:
    """The value of the first of these keys that has one."""
    for key in keys:
        if (value := fields.get(key)) is not None and value != "":
            return value
    return None


def text(value: object) -> str:
    """A single value as it would be typed: a spreadsheet's 7.0 is "7"."""
    if isinstance(value, str):
        if len(value) > limits.TEXT:
            raise ValueError(f"A field is longer than {limits.TEXT:,} characters.")
        if not value.isascii() and UNDECODED.search(value):
            raise ValueError("The row is not in UTF-8; save the file as “CSV UTF-8” or .xlsx.")
        return value
    if isinstance(value, bytes):  # Parquet need not mark its text as text
        return text(value.decode(errors="surrogateescape"))
    if isinstance(value, float):
        return f"{value:.15g}" if math.isfinite(value) else ""
    if isinstance(value, list | tuple | dict):
        raise ValueError("A field that should be text holds a list or an object.")
    return "" if value is None else str(value)


def joined(values: Iterable[Any]) -> str:
    """The values of a list, one a line."""
    listed = list(values)
    try:
        return text("\n".join(listed))
    except TypeError:
        return text("\n".join(map(text, listed)))


def optional(value: object) -> str:
    """Like `text`, for a field where "NA" or "nan" means that there is none."""
    return "" if (content := text(value).strip()) in _PLACEHOLDERS else content


def label(value: object) -> str:
    return clean_line(optional(value))[: limits.NAME].rstrip()


def prose(value: object) -> str:
    return clean_prose(optional(value))


def identifier(value: object, what: str) -> str:
    content = text(value).strip()
    if not content.isalnum():
        if _WHOLE.fullmatch(content):
            return content.partition(".")[0] if "e" not in content else f"{float(content):.0f}"
        if _ROUNDED.fullmatch(content):
            raise ValueError(
                f"The {what} “{content}” was rounded by a spreadsheet; use the original file."
            )
        content = clean_line(content)
    if len(content) > limits.ID:
        raise ValueError(f"The {what} is longer than {limits.ID} characters.")
    return content


def web_address(value: object) -> str:
    """An http or https address, or ""."""
    if not isinstance(value, str) or len(address := value.strip().replace(" ", "%20")) > limits.URL:
        return ""
    try:
        parts = urlsplit(address)
    except ValueError:
        return ""
    usable = parts.scheme in ("http", "https") and parts.hostname and address.isprintable()
    return address if usable else ""


def moment(value: object) -> datetime | None:
    return parse_moment(content) if (content := optional(value)) else None


def day(value: object) -> date | None:
    return when.date() if (when := moment(value)) else None


def day_if_readable(value: object) -> date | None:
    """For files that programs wrote, where nobody could mend a date and try again."""
    with suppress(ValueError):
        return day(value)
    return None


def stars(value: object) -> int | None:
    """One to five. A blank or 0 is a review without stars."""
    content = optional(value)
    if content in _PLAIN_STARS:
        return _PLAIN_STARS[content]
    if found := _STARS.fullmatch(plain_digits(content)):
        return _PLAIN_STARS[found[1]]
    if not content.strip("★⭐☆\ufe0f") and (count := sum(map(content.count, "★⭐"))) <= 5:
        return count or None
    raise ValueError(f"The rating “{content[:20]}” is not a whole number of stars from 1 to 5.")


def entries(value: object) -> list[object]:
    """A list, also one spelled as JSON or Python in a cell. Other text is one entry."""
    if isinstance(value, list):
        listed = value
    elif isinstance(value, dict):
        listed = [value]
    elif (content := optional(value)).startswith("["):
        listed = _spelled_list(content)
    else:
        listed = [content] if content else []
    if len(listed) > limits.LIST_ITEMS:
        raise ValueError(f"A list has more than {limits.LIST_ITEMS:,} items.")
    return listed


def _spelled_list(content: str) -> list:
    if content.startswith("['") and content.endswith("']") and "\\" not in content:
        parts = content[2:-2].split("', '")
        if content.count("'") == 2 * len(parts):
            return parts
    if "'" not in content or content[1:].lstrip().startswith(('"', "{")):
        try:
            return list(json.loads(content, strict=False))
        except (ValueError, RecursionError):
            pass
    if not content[1:].lstrip().startswith(("'", '"', "{")):
        return [content]  # "[optional] salt"
    if not content.endswith("]") or _QUOTED.sub("", content[1:-1]).strip(", \r\n"):
        raise ValueError(f"The list that begins {content[:40]} is cut off or wrongly quoted.")
    return quoted_strings(content)


def quoted_strings(content: str) -> list[str]:
    return [unquoted(literal) for literal in _QUOTED.findall(content)]


def unquoted(literal: str) -> str:
    """The value of a Python or R string literal."""
    if "\\" not in literal:
        return literal[1:-1]
    return _ESCAPE.sub(lambda escape: ast.literal_eval(f"'{escape[0]}'"), literal[1:-1])
