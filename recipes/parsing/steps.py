"""What a step holds for someone at the stove: times to set, and temperatures."""

import re
from dataclasses import dataclass

from recipes.parsing.amounts import System
from recipes.parsing.durations import parse_minutes
from recipes.parsing.numbers import NUMBER, SPELLED, UP_TO, number_value

LONGEST_TIMER = 12 * 3600

_WORDS = {"a": 1, "an": 1, "half a": 0.5, "half an": 0.5, "fifteen": 15, "twenty": 20, "thirty": 30}
_WORDS |= SPELLED
_COUNT = rf"{NUMBER}|(?:{'|'.join(_WORDS)})\b"
_MINUTES = r"(?:minute[sn]?|mins?)"
_TIME = re.compile(
    rf"(?<![\w./-])(?!a second)(?P<least>{_COUNT})(?P<half> and a half)?"
    rf"(?:{UP_TO}(?:{_COUNT}))?(?: more| further)?[ -]?"
    rf"(?:(?P<seconds>sec(?:ond)?s?|sekunden)|{_MINUTES}|(?P<hours>h(?:ours?|rs?|eures?)?|stunden?)"
    rf"(?P<rest> and a half|(?: and)? [0-9]{{1,2}} ?{_MINUTES})?)\b",
    re.IGNORECASE,
)
_HEAT = re.compile(
    r"(?<![\w.])(?:(?P<low>[0-9]{2,3}) ?(?:[-–]|to) ?)?(?P<high>[0-9]{2,3}) ?(?:[°º˚] ?|degrees? )?"
    r"(?P<scale>(?-i:F|C)|(?<=[°º˚])[fc]|(?<=s )[fc]|f|fahrenheit|celsius)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Timer:
    text: str
    seconds: int


def timers(step: str) -> list[Timer]:
    """A range rings at its shorter end, which is when to look."""
    found: dict[int, Timer] = {}
    for time in _TIME.finditer(step):
        count = _WORDS.get(time["least"].casefold()) or _figure(time["least"])
        rest = (time["rest"] or "").lower()
        count += 0.5 if time["half"] or "half" in rest else 0
        seconds = round(count * (1 if time["seconds"] else 3600 if time["hours"] else 60))
        seconds += 60 * (parse_minutes(rest.removeprefix(" and")) or 0)
        if 0 < seconds <= LONGEST_TIMER:
            found.setdefault(seconds, Timer(time[0], seconds))
    return list(found.values())


def _figure(text: str) -> float:
    return number_value(text) if re.fullmatch(NUMBER, text, re.IGNORECASE) else 0


def with_temperatures(step: str, system: System | None) -> str:
    """Adds the cook's own scale, unless the step gives it already."""
    wanted = "C" if system is System.METRIC else "F"
    if not system or any(heat["scale"][0].upper() == wanted for heat in _HEAT.finditer(step)):
        return step

    def both(heat: re.Match[str]) -> str:
        ends = (_converted(int(end), wanted) for end in heat.group("low", "high") if end)
        return f"{heat[0]} ({'–'.join(map(str, ends))}°{wanted})"

    return _HEAT.sub(both, step)


def _converted(degrees: int, scale: str) -> int:
    """An oven's dial is coarse, but meat and sugar go by the degree."""
    celsius = (degrees - 32) / 1.8 if scale == "C" else degrees
    exact = celsius if scale == "C" else degrees * 1.8 + 32
    return round(exact / 5) * 5 if celsius > 155 else round(exact)
