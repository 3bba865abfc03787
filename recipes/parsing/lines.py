"""An ingredient line as amount, unit, food and note."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from recipes.parsing.amounts import SIZES
from recipes.parsing.numbers import NUMBER, SPELLED, UP_TO, number_value, typed_digits
from recipes.parsing.units import OPENING_WORDS, unit_named


@dataclass(frozen=True, slots=True)
class Ingredient:
    text: str
    food: str
    quantity: float | None = None
    quantity_max: float | None = None
    unit: str | None = None
    note: str = ""


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_COUNTS = {"a": 1, "an": 1, "ein": 1, "eine": 1, "un": 1, "une": 1, "half": 0.5} | SPELLED
_SIZE_WORDS = _set("""
    big extra-large generous good heaped heaping jumbo large large-sized level lg med medium
    medium-size medium-sized rounded scant sm small small-sized thick thin
    gehäufte gehäufter gestr gestrichener groß große großer großes klein kleine kleiner kleines kl.
    m.-große m.-großer mittelgroße belle belles gros grosse grosses petit petite petites petits
""")
# Words that say what the cook does. "Ground", "dried" and "smoked" name what is bought, so stay.
_PREPARATIONS = _set("""
    beaten chilled chopped coarsely cored cubed deseeded diced drained finely firmly freshly grated
    halved julienned lightly loosely mashed melted minced packed peeled pitted quartered rinsed
    roughly seeded shredded sifted sliced slightly softened thickly thinly tightly trimmed very
    crumbled torn
""")
_TRAILING = _PREPARATIONS | _set("and bruised crushed juiced smashed toasted zested")
_LEADING = _SIZE_WORDS | _PREPARATIONS
# Before a comma these are not yet a food: "boneless, skinless chicken".
_ADJECTIVES = _LEADING | _set("""
    and bone-in boneless cold cooked creamy dried dry fat-free firm fresh frozen hot lean low-fat
    natural or organic plain raw red ripe skin-on skinless soft sweet unbleached unsalted warm whole
""")

_VAGUE_UNITS = _set("dash handful knob pinch splash")

_AMOUNT = re.compile(
    rf"(?:(?:about|approx\.?|approximately|ca\.|~) ?)?({NUMBER})"
    rf"(?:{UP_TO}({NUMBER}))?",
    re.IGNORECASE,
)
# What follows a number that belongs to a name: 2% milk, 7-up, 5 spice powder, 00 flour.
_NAMED_BY_NUMBER = re.compile(
    r" ?(?:%|percent\b)|(?<=7)[- ]?up\b|(?<=5)[- ]spice\b|(?<=00) (?:flour|island)\b|-grain\b",
    re.IGNORECASE,
)
_WORD = re.compile(r"-? ?([^\W\d_]+)(?:\.|(?:\((?:s|n|e|en|es)\)|/[ne]\b)?(?![\w'’-]))")
_JOINER = re.compile(r" ?(?:/|\+|plus |and |or |x |× ?|-)? ?", re.IGNORECASE)
_BRACKETS = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_PLURAL_MARK = re.compile(r"(?<=\w)\((?:s|n|e|en|es|er)\)")
_CLAUSE = re.compile(r"[,;](?![0-9])| [-–—] ")
_TRAILING_NOTE = re.compile(
    r" (?=(?:(?:or |plus )?(?:more )?to taste|to serve|to garnish|as needed|as required|optional"
    r"|divided|if desired|at room temperature|for|plus|such as|(?:cut|[a-z]+ed) into"
    r"|nach belieben|zum|für)\b)",
)
_OF = re.compile(r"(?:of |de |d['’])", re.IGNORECASE)
_PREFACE = re.compile(
    r"((?:juice|zest|rind)(?: and (?:juice|zest))?) (?:of|from) |(optional|to serve|garnish): ",
    re.IGNORECASE,
)
_ARTICLE = re.compile(r" (?:of )?an? ", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9][.,][0-9]{3}")
_COUNT = "|".join(_COUNTS)
# Openings that are easier to respell than to read.
_RESPELLINGS: tuple[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]], ...] = (
    (re.compile(r"^([0-9]{1,2}) (0[0-9]{2})(?![0-9])"), r"\1\2"),  # but 2 400 g tins are two
    (re.compile(r"^([1-9])(1[/⁄][2348]|2[/⁄]3|3[/⁄]4) "), r"\1 \2 "),  # 11/2 lost its space
    (re.compile(rf"^([0-9]+) ?[x×](?={NUMBER})"), r"\1 x "),
    (re.compile(r"^[0-9]{1,2}[.)] (?=[0-9½⅓⅔¼¾])"), ""),  # its place in a numbered list
    (re.compile(rf"^({NUMBER}) ?([a-z]+)s?\.? ?(?:[-–—]|to ) ?(?={NUMBER} ?\2s?\b)"), r"\1 to "),
    (
        re.compile(rf"^({_COUNT}|[0-9]+) and a half ", re.IGNORECASE | re.ASCII),
        lambda found: f"{_COUNTS.get(found[1].lower(), found[1])}½ ",
    ),
    (
        re.compile(rf"^({_COUNT}) (?:or|to) ({_COUNT}) ", re.IGNORECASE | re.ASCII),
        lambda found: f"{_COUNTS[found[1].lower()]} to {_COUNTS[found[2].lower()]} ",
    ),
)


@lru_cache(maxsize=1 << 15)
def parse_line(text: str, *, amounts: bool = True) -> Ingredient:
    """Read any line. Without `amounts` it is a bare name, whose numbers are no quantities."""
    rest = " ".join(text.split()).lstrip("-–•*·▢ ")
    if not amounts:
        return Ingredient(text, rest.lower())

    notes: list[str] = []
    if preface := _PREFACE.match(rest):
        notes.append((preface[1] or preface[2]).lower())
        rest = rest[preface.end() :]
    rest = typed_digits(rest)
    for pattern, replacement in _RESPELLINGS:
        rest = pattern.sub(replacement, rest)
    quantity, quantity_max, rest = _take_amount(rest)
    if quantity and rest.lstrip().lower().startswith("dozen "):
        quantity, quantity_max = quantity * 12, quantity_max and quantity_max * 12
        rest = rest.lstrip()[len("dozen") :]
    unit, rest = _take_unit(rest, notes, counted=quantity is not None)
    food = _take_food(rest, notes)
    if quantity and not unit and food.endswith(("garlic clove", "garlic cloves")):
        food, unit = food.rpartition(" ")[0], "clove"
    return Ingredient(text, food, quantity, quantity_max, unit, ", ".join(notes))


def _take_amount(text: str) -> tuple[float | None, float | None, str]:
    if not (found := _AMOUNT.match(text)):
        return _take_count(text)
    end = found.end()
    low, high = _value(found[1], text, end), found[2] and _value(found[2], text, end)
    if not low or _NAMED_BY_NUMBER.match(text, end):
        return None, None, text
    # In "2 - 1 oz squares", "14-ounce can" and "2-inch piece" the last number is a size.
    size = _unit_at(text, end) if text.startswith("-", end) else None
    if (high and high <= low) or (size and (size[0] in ("inch", "cm") or _unit_at(text, size[1]))):
        return (low, None, text[found.start(2) :]) if high else (1.0, None, text)
    article = _ARTICLE.match(text, end)
    return low, high or None, text[article.end() if article else end :]


def _value(number: str, text: str, end: int) -> float:
    """Only the unit tells 1.500 g, which is thousands, from 1,500 kg, which is decimals."""
    if len(number) == 5 and _GROUPED.fullmatch(number):
        unit = _unit_at(text, end)
        small = unit and unit[0] in ("g", "mg", "ml")
        return float(number[0] + ("" if small else ".") + number[2:])
    return number_value(number)


def _take_count(text: str) -> tuple[float | None, None, str]:
    first, _, rest = text.partition(" ")
    count = _COUNTS.get(first.lower())
    if not count or rest.lower().startswith(("and ", "& ", "spice", "few ", "little ", "couple")):
        return None, None, text
    return float(count), None, rest.removeprefix("a ").removeprefix("an ")


def _unit_at(text: str, start: int) -> tuple[str, int] | None:
    """The unit whose spelling begins at `start`, and where it ends."""
    if not (word := _WORD.match(text, start)):
        return None
    spelling, end = word[1], word.end()
    best = (unit, end) if (unit := unit_named(spelling)) else None
    if spelling.lower() in OPENING_WORDS:
        for _ in range(2):
            if not (word := _WORD.match(text, end)):
                break
            spelling, end = f"{spelling} {word[1]}", word.end()
            best = (unit, end) if (unit := unit_named(spelling)) else best
    return best


def _measure_end(text: str, start: int) -> int | None:
    """Where a second measure that begins at `start` ends: "/10½oz", "x 400g", "plus 2 tbsp"."""
    joiner = _JOINER.match(text, start)
    if joiner and (amount := _AMOUNT.match(text, joiner.end())):
        if text.startswith(('"', "”"), amount.end()):
            return amount.end() + 1
        if (unit := _unit_at(text, amount.end())) and unit[0] in SIZES:
            return unit[1]
    return None


def _take_unit(text: str, notes: list[str], *, counted: bool) -> tuple[str | None, str]:
    """Read the unit, and move sizes and second measures around it into the notes."""
    unit, position = None, 0
    for _ in range(6):
        position += text.startswith(" ", position)
        if not unit and (found := _unit_at(text, position)):
            # Without a number, "pinch of salt" has a unit, and "pound cake" has none.
            if not (counted or found[0] in _VAGUE_UNITS or text.startswith(" of ", found[1])):
                break
            if found[0] == "clove" and text[found[1] : found[1] + 1] in ("", ","):
                break  # the spice
            unit, position = found
        elif aside := _BRACKETS.match(text, position):
            notes.append(aside[0][1:-1].strip())
            position = aside.end()
        elif counted and (end := _measure_end(text, position)):
            notes.append(text[position:end].lstrip("/x×- "))
            position = end
        elif not unit and (word := text[position:].partition(" ")[0]).lower() in _SIZE_WORDS:
            notes.append(word)
            position += len(word)
        else:
            break
    rest = text[position:].lstrip(" ,.-")
    if (unit or counted) and (of := _OF.match(rest)):
        rest = rest[of.end() :]
    return unit, rest


def _take_food(text: str, notes: list[str]) -> str:
    asides: list[str] = []
    if "(" in text or "[" in text:
        text = _PLURAL_MARK.sub("", text)
        for _ in range(2):  # one pair may hold another
            asides += (round_ or square for round_, square in _BRACKETS.findall(text))
            text = _BRACKETS.sub(" ", text)

    clauses = _CLAUSE.split(text)
    name, used = clauses[0].lower().split(), 1
    while used < min(len(clauses), 4) and _ADJECTIVES.issuperset(name):
        name += clauses[used].lower().split()
        used += 1

    start = 0
    while start < len(name) - 1 and (
        name[start] in _LEADING or (start and name[start] in ("and", "or", "to"))
    ):
        start += 1
    end = len(name)
    while end > start + 1 and name[end - 1] in _TRAILING:
        end -= 1
    food, *trailing = _TRAILING_NOTE.split(" ".join(name[start:end]), maxsplit=1)

    before, after = " ".join(name[:start]), " ".join(trailing + name[end:])
    for note in (before, after, *clauses[used:], *asides):
        if note := note.strip(" ,"):
            notes.append(note)
    return food.strip(" .:*")
