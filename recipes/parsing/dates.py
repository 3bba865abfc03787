"""Dates in the spellings that files hold."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import lru_cache

_YEARS = range(1800, 2101)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_NUMBER = re.compile(r"[0-9]{1,13}(?:[.,][0-9]+)?")
_YEAR_LAST = re.compile(r"\s*([0-9]{1,2})([/.-]) ?([0-9]{1,2})\2 ?([0-9]{4}|[0-9]{2})\b(.*)")


def parse_moment(text: str) -> datetime:
    """An aware time in UTC. Raises ValueError, with a sentence, if unreadable or ambiguous."""
    return _read(text.strip()[:100])


@lru_cache(maxsize=1 << 14)
def is_ambiguous(text: str) -> bool:
    """Whether day and month could be swapped. Dates with dots always have the day first."""
    if not (parts := _YEAR_LAST.match(text)):
        return False
    first, second = int(parts[1]), int(parts[3])
    return parts[2] != "." and first != second and max(first, second) <= 12


def is_day_first(texts: Iterable[str]) -> bool | None:
    """The order that a file's dates reveal, or None if they reveal none, or both."""
    orders = {
        int(parts[1]) > 12
        for parts in map(_YEAR_LAST.match, texts)
        if parts and (int(parts[1]) > 12) != (int(parts[3]) > 12)
    }
    return orders.pop() if len(orders) == 1 else None


def settle(text: str, *, day_first: bool) -> str:
    """Respell an ambiguous date with dots, day first."""
    return _YEAR_LAST.sub(r"\1.\3.\4\5" if day_first else r"\3.\1.\4\5", text, count=1)


@lru_cache(maxsize=1 << 14)
def _read(text: str) -> datetime:
    if is_ambiguous(text):
        raise ValueError(
            f"The date “{text}” could have the day or the month first; write it as YYYY-MM-DD."
        )
    try:
        moment = _from_number(text) if _NUMBER.fullmatch(text) else _from_words(text)
        if moment.year in _YEARS:
            return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, ArithmeticError):
        pass
    raise ValueError(f"“{text}” is not a date; write it as YYYY-MM-DD.")


def _from_number(text: str) -> datetime:
    number = float(text.replace(",", "."))
    if number in _YEARS:
        return datetime(int(number), 1, 1, tzinfo=UTC)
    if 10_000 <= number < 100_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    if number >= 1e8:
        return _UNIX_EPOCH + timedelta(seconds=number / 1000 if number >= 1e11 else number)
    return datetime.fromisoformat(text)  # 20240131


def _from_words(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        from dateutil import parser

    # The default's year is out of range, so a date without one is refused.
    default = datetime(1000, 1, 1, tzinfo=UTC)
    day_first = bool(_YEAR_LAST.match(text))
    moment = parser.parse(text, default=default, dayfirst=day_first, tzinfos=_zone_offset)
    # dateutil puts a two-digit year up to fifty years ahead.
    if moment.year > datetime.now(UTC).year + 1 and str(moment.year) not in text:
        return moment.replace(year=moment.year - 100)
    return moment


def _zone_offset(name: str | None, offset: int | None) -> int:
    return offset or 0
