"""Times as people and programs write them, in minutes."""

import re
from datetime import time, timedelta
from decimal import Decimal
from functools import lru_cache

from recipes.parsing.numbers import NUMBER, SPELLED, UP_TO, number_value, plain_digits

QUICK_MINUTES = 30
MAX_MINUTES = 2 * 365 * 24 * 60  # meads and cured hams really take months

_DAY = 24 * 60
_MINUTES_IN = {
    spelling: minutes
    for minutes, spellings in (
        (1 / 60, "s sec secs second seconds sek sekunden secondes"),
        (1, "m mn min mins minute minutes minuten minutos"),
        (60, "h hr hrs hour hours std stunde stunden heure heures hora horas"),
        (_DAY, "d day days tag tage jour jours"),
        (7 * _DAY, "w wk wks week weeks woche wochen semaine semaines"),
        (30 * _DAY, "month months monat monate mois"),
        (365 * _DAY, "year years"),
    )
    for spelling in spellings.split()
}
_CLOCK = re.compile(
    r"(?:([0-9]{1,4}) days?,? )?"  # as Python, pandas and PostgreSQL write a duration
    r"([0-9]{1,4}):([0-5][0-9])(?::([0-5][0-9]))? ?(?:h|hrs?|hours?|std\.?)?"
)
_TERM = re.compile(rf"({NUMBER})(?:{UP_TO}({NUMBER}))?[ -]?([^\W\d_]*)")
_ALTERNATIVE = re.compile(r"(?<=[a-z.]) ?(?:[-–—]| to | bis | or ) ?(?=[0-9])")
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90}
_SPELLED = SPELLED | _TENS | {"twelve": 12, "fifteen": 15}
_IN_WORDS = re.compile(rf"\b(?:({'|'.join(_TENS)})[ -])?({'|'.join(_SPELLED)})\b")
_WORDS_FOR_NUMBERS = (
    (re.compile(r"(?<!and a )\bhalf(?: an? |[ -](?=hour))"), "0.5 "),
    (re.compile(r"\bquarter (?:of an )?(?=hour)"), "0.25 "),
    (re.compile(r"\ban? (?=hour|day|week|month)"), "1 "),
    (re.compile(r" (hours?) and a half"), r" 1/2 \1"),
    (re.compile(r" and a half"), " 1/2"),
)
# "1 hour (20 minutes active)" breaks a total down, where "(plus 2 hours to chill)" adds to it.
_BREAKDOWN = re.compile(r"\((?!plus |\+).*")
_NOT_A_TIME = re.compile(r"^[-−]|overnight|über nacht|[0-9]e[-+]?[0-9]|[0-9]:[0-9]")


def parse_minutes(value: object) -> int | None:
    """Whole minutes, or None for a time that is missing, unreadable or impossible.

    A range counts as its longer end, so that a dish is never listed as quicker than it is.
    """
    if isinstance(value, time):  # a spreadsheet's 1:30
        value = timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
    if isinstance(value, timedelta):
        value = value.total_seconds() / 60
    if isinstance(value, str) and len(value) < 200:
        value = _read(value)
    if isinstance(value, Decimal):
        value = float(value)
    if isinstance(value, int | float) and not isinstance(value, bool) and 0 < value <= MAX_MINUTES:
        return max(1, round(value))
    return None


@lru_cache(maxsize=4096)
def _read(text: str) -> float | None:
    text = plain_digits(" ".join(text.lower().split()))
    if text.startswith(("pt", "-p")) or (text.startswith("p") and text[1:2].isdigit()):
        return _read_iso(text)
    if clock := _CLOCK.fullmatch(text):
        days, hours, minutes, seconds = map(int, clock.groups("0"))
        return days * _DAY + hours * 60 + minutes + seconds / 60
    if _NOT_A_TIME.search(text):
        return None
    text = _IN_WORDS.sub(lambda found: str(_TENS.get(found[1], 0) + _SPELLED[found[2]]), text)
    for pattern, replacement in _WORDS_FOR_NUMBERS:
        text = pattern.sub(replacement, text)
    return max(map(_add_terms, _ALTERNATIVE.split(_BREAKDOWN.sub("", text))))


def _read_iso(text: str) -> float | None:
    from isodate import Duration, parse_duration

    try:
        duration = parse_duration(text.upper().replace(" ", ""))
    except (ValueError, OverflowError):
        return None
    months = float(duration.years * 12 + duration.months) if isinstance(duration, Duration) else 0
    return months * _MINUTES_IN["month"] + duration.total_seconds() / 60


def _add_terms(text: str) -> float:
    total = 0.0
    for low, high, unit in _TERM.findall(text):
        if unit and unit not in _MINUTES_IN:
            return 0
        total += number_value(high or low) * _MINUTES_IN.get(unit, 1)
    return total
