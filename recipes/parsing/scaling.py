"""An ingredient line for more or fewer people, or in other units. Its wording is kept."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from recipes.parsing.amounts import LENGTHS, SIZES, Amount, System, system_of, written
from recipes.parsing.lines import Ingredient, parse_line
from recipes.parsing.numbers import NUMBER, SPELLED, UP_TO, number_value, typed_digits
from recipes.parsing.plurals import inflected
from recipes.parsing.units import unit_named

MAX_AMOUNTS = 12  # more than this is not one ingredient, and is left as it is

# What is sold by its size: twice the recipe takes more of them, not larger ones.
_PACKED = {"can", "jar", "bottle", "package", "envelope", "box", "bag", "carton", "container"}
_SIZED = _PACKED | {"piece", "block", "loaf", "slice", "sheet"}

_WORDS = "|".join(SPELLED)
_HALF = r"(?<!half.and.)(?<!half.&.)half(?![ -](?:and|&))"  # not the cream
_COUNT = rf"(?:[0-9]{{1,2}} 0[0-9]{{2}}\b|{NUMBER}|(?:{_WORDS}|{_HALF})\b)(?: and a half\b)?"
_AMOUNT = re.compile(
    rf"(?:(?<![\w.#])|(?<=[0-9 ]x))(?P<low>{_COUNT}|^(?:an?|eine?|une?)\b)"
    rf"(?:{UP_TO}{_COUNT})?(?: dozen\b)?"
    r"(?P<article> (?:of )?an?(?= ))?",
    re.IGNORECASE,
)
_SPELLINGS = [
    re.compile(rf"(-? ?)((?:[^\W\d_]+\.? ){{{more}}}[^\W\d_]+)(?![\w'’])") for more in (2, 1, 0)
]
_AND_OUNCES = re.compile(rf"\.?,? ({NUMBER}) ?(?:oz|ounces?)\b(?! (?:each|can|tin))", re.IGNORECASE)
_NEXT_WORD = re.compile(rf"\.?(?: ?[/(] ?{NUMBER} ?[a-z]+\.?)?\)? ?([^\W\d_]+)")
_BEFORE_THE_FIRST = re.compile(
    r"[-–•*·▢~ ]*(?:[a-z ]+(?: of | from |: ))?(?:about |approx\w*\.? ?|ca\. ?)?", re.IGNORECASE
)
_BEFORE_A_SIZE = re.compile(r" ?(?:(?:large|medium|small) )?[-x×(\[]? ?(?:about )?", re.IGNORECASE)
_BEFORE_A_COUNT = re.compile(r"(?:[(+:]|\b(?:plus|or|and|about|from|of|with)) ?$", re.IGNORECASE)
_AFTER_A_COUNT = re.compile(
    r"$| [0-9(]| (?!(?:degrees?|percent|count|ct|per|sec|min|hour|hr|day|week|month|year"
    r"|mm|x|by|in|f|spice|up)(?:ond|ute)?s?\b)[^\W\d_]",
    re.IGNORECASE,
)
_EACH_BEFORE = re.compile(r"\b(?:each|à|je|into)(?: about| weighing)? $", re.IGNORECASE)
_EACH_AFTER = re.compile(r"\.?(?: ?/[^ )]+(?: [a-z]+)?)? (?:each|apiece|per)\b", re.IGNORECASE)
_TIMES_A_SIZE = re.compile(r"[\"”]| ?[x×] ?[0-9]+[- ]?(?:inch|cm|[\"”])", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Found:
    start: int
    end: int
    amount: Amount
    gap: str  # between the number and its unit
    spelling: str  # of the unit


def adjusted(text: str, factor: float = 1, system: System | None = None) -> str:
    if factor == 1 and system is None:
        return text
    text = typed_digits(" ".join(text.split()))
    found = list(islice(_amounts(text), MAX_AMOUNTS + 1))
    if len(found) > MAX_AMOUNTS:
        return text
    if any(system_of(each.amount.unit) == system for each in found if _is_bulk(each)):
        system = None  # the line gives both already
    line = parse_line(text)
    opens = found and line.quantity and _BEFORE_THE_FIRST.fullmatch(text[: found[0].start])
    first = found[0] if opens else None

    parts: list[str] = []
    position, is_size = 0, False
    for each in found:
        between = text[position : each.start]
        # In "400 g/14 oz" and "400 g (14 oz)" the second says what the first does.
        if not (position and is_size and _is_bulk(each) and between.strip(". ") in ("/", "(")):
            is_size = _is_size(text, each, first, line.unit)
        times = f"{written(factor, None)} × " if each is first and is_size and factor != 1 else ""
        new = _rewritten(text, each, 1 if is_size else factor, system)
        if between == " " and position and is_size and not text.startswith(new, each.start):
            between = " × "  # "1 430 g can" would read as one number
        parts += between, times, new
        position = each.end
    result = "".join([*parts, text[position:]])
    if first and not first.amount.unit and not _is_size(text, first, first, line.unit):
        plural = first.amount.times(factor).plural
        return result if plural == first.amount.plural else _agreeing(result, line, plural)
    return result


def _amounts(text: str) -> Iterator[_Found]:
    position = 0
    while match := _AMOUNT.search(text, position):
        end = match.end()
        unit, gap, spelling = _unit_at(text, end)
        line = parse_line(f"{match[0]} {spelling} salt")
        if not line.quantity_max and match.end("low") < end and match[0][-1].isnumeric():
            end, unit, gap, spelling = match.end("low"), None, "", ""  # "2 - 1 oz" is no range
        position = end + len(gap + spelling)
        if line.quantity:
            amount = Amount(line.quantity, unit, line.quantity_max)
            if unit == "lb" and not line.quantity_max and (oz := _AND_OUNCES.match(text, position)):
                pounds = line.quantity + number_value(oz[1]) / 16
                amount, position = Amount(pounds, unit), oz.end()
            if unit and text.startswith(". ", position) and text[position + 2 :][:1].islower():
                position += 1  # the abbreviation's full stop
            yield _Found(match.start(), position, amount, gap, spelling)


def _unit_at(text: str, start: int) -> tuple[str | None, str, str]:
    """The unit, the gap before it and its spelling."""
    for pattern in _SPELLINGS:
        if (words := pattern.match(text, start)) and (
            unit := unit_named(words[2].replace(".", ""))
        ):
            return unit, words[1], words[2]
    return None, "", ""


def _is_bulk(found: _Found) -> bool:
    return found.amount.unit in SIZES and found.amount.unit not in LENGTHS


def _is_size(text: str, found: _Found, first: _Found | None, line_unit: str | None) -> bool:
    """Whether the number describes a thing, and so stays the same however many are needed."""
    unit, before, after = found.amount.unit, text[: found.start], text[found.end :]
    following = _NEXT_WORD.match(after)
    if unit in LENGTHS or _TIMES_A_SIZE.match(after) or _is_heat(found):
        return True
    if _is_bulk(found) and ("-" in found.gap or (following and unit_named(following[1]) in _SIZED)):
        return True
    if found is first:
        return False
    if _EACH_BEFORE.search(before) or _EACH_AFTER.match(after):
        return True
    if not _is_bulk(found):
        return not (_BEFORE_A_COUNT.search(before) and (unit or _AFTER_A_COUNT.match(after)))
    if first is None or _is_bulk(first):
        return False
    between = text[first.end : found.start]
    if re.search(r"\b(?:plus|or|and)\b", between):
        return False
    return line_unit in _PACKED or bool(not first.amount.unit and _BEFORE_A_SIZE.fullmatch(between))


def _is_heat(found: _Found) -> bool:
    return found.spelling == "C" and found.amount.quantity >= 20


def _rewritten(text: str, found: _Found, factor: float, system: System | None) -> str:
    amount = found.amount if factor == 1 else found.amount.times(factor)
    if system and not _is_heat(found):
        amount = amount.converted(system)
    if amount == found.amount:
        return text[found.start : found.end]
    if amount.unit != found.amount.unit:
        return str(amount)
    return amount.figures + found.gap + inflected(found.spelling, amount.plural)


def _agreeing(text: str, line: Ingredient, plural: bool) -> str:
    """One egg, two eggs; one large can, two large cans."""
    words = [word for word in re.findall(r"[^\W\d_]+", text) if unit_named(word) == line.unit]
    counted = words[0] if line.unit and words else line.food.rpartition(" ")[2]
    pattern = rf"\b{re.escape(counted)}\b"
    return re.sub(pattern, lambda word: inflected(word[0], plural), text, count=1, flags=re.I)
