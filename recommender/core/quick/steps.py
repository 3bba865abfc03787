"""The times that a recipe's steps mention, and whether they contradict its stated time."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from recipes.parsing.durations import parse_minutes
from recipes.parsing.numbers import NUMBER

# "Twice" is so long on each side. Waiting is chilling, rising or marinating, which cooks often
# leave out of their totals.
Kind = Literal["cooking", "twice", "meanwhile", "waiting"]

MAX_TEXT = 10_000  # of all the steps
MAX_SENTENCE = 600
MAX_QUOTE = 200
OVERNIGHT = 8 * 60

# A stated time is contradicted only by a step that is this many times, and minutes, longer.
CLEAR_RATIO = 1.5
CLEAR_GAP = 15

_SPELLINGS = """
    0.25: quarter of an; 0.5: half, half an; 1: a, an, another, one;
    1.5: one and a half, 1 and a half; 2: two, couple, couple of, few;
    2.5: two and a half, 2 and a half; 3: three, several; 4: four; 5: five; 6: six; 7: seven;
    8: eight; 9: nine; 10: ten; 12: twelve; 15: fifteen; 20: twenty; 24: twenty four, twenty-four;
    25: twenty five, twenty-five; 30: thirty; 35: thirty five, thirty-five; 40: forty;
    45: forty five, forty-five; 50: fifty; 60: sixty; 90: ninety"""
_SPELLED = {
    spelling: count
    for count, spellings in (entry.strip().split(": ") for entry in _SPELLINGS.split(";"))
    for spelling in spellings.split(", ")
}
_COUNT = rf"(?:[0-9]:[0-5][0-9]|{NUMBER}|\b(?:{'|'.join(_SPELLED)})\b)"
# Units are found first, and their amounts read backwards, which is several times faster.
_UNIT = re.compile(
    r"(?<![a-z])(?:(sec(?:ond)?|min(?:ute)?|hour|hr|day|week)s?(?: and a half)?"
    r"|over[ -]?night|all (?:day|night))\b(?![ -]old)"
)
_AMOUNT = re.compile(
    rf"({_COUNT})(?: ?(?:[-–—]|to|or) ?({_COUNT}))?[+)]?"
    r"(?: (?:(?:or )?more|additional|extra|further|full|an?))?[ -]?$"
)
_RUN_TOGETHER = re.compile(r"\b([1-9])([13]/[24])")  # 31/2 is three and a half
_SENTENCE_END = re.compile(r"(?<=[.!?;])(?<!approx\.)(?<!\bmin\.)(?<!\bhr\.) |\n")

# These are matched against the words between one time and the next.
_SAME_TIME = re.compile(r"[ ,.]*(?:and|&)? ?")
_ALTERNATIVE = re.compile(
    r"\b(?:or(?! until| till| so\b)|preferably)\b(?!.*\bthen\b)|^[ .,]*(?:[-–—/]|to|but) ?$"
    r"|^\W*(?:low|high)\b"
)

# A time may only mark a moment in another, follow it in brackets, or set a limit.
_MARKERS = "every|last|final|first|within|than|up ?to|as long as|at most"
_MOMENT_BEFORE = re.compile(rf"\b(?:{_MARKERS})(?: about| a)? ?$|^ \($")
_MOMENT_AFTER = re.compile(r" (?:later|mark|intervals?|before (?:the end|it is|it's|they are))\b")
# "After 2 hours" and "the total time is 2 hours" are news only if no earlier time is as long.
_RECAP = re.compile(r"\bafter(?: about)? $|\btotal (?:\w+ )?time\b")

# A time is mere advice if the first pattern comes before it, or the second after it.
_ADVICE_BEFORE = re.compile(
    r"\b(?:can|could|may|maybe|might|would|if|optional(?:ly)?|alternative(?:ly)?|otherwise|ahead"
    r"|note|tip|variation|version|method|leftovers?|stor(?:e|ed|es|ing|age)|lasts|discard after"
    r"|keeps?(?! covered| stirring| warm|(?: \w+){0,3} aside)|kept|stays?|(?:fresh|enough|good) for"
    r"|use over|best|better|ideally|i|we|(?:immediately|now|once|away),? or)\b"
    r"|^\W*(?:(?:or|for(?! the\b|\W*$)|to(?! (?:make|prepare) the\b))\b"
    r"|(?:slow ?cooker|crock ?pot)\b[\w ]*:)"
)
_ADVICE_AFTER = re.compile(
    r"\b(?:ahead|advance|optional|if (?:desired|possible|time|you|using|necessary|needed)"
    r"|is (?:best|better|fine|ok)|for best)\b"
)
# "It will last a week" is advice, but "it will be done in an hour" is not.
_HEDGE = re.compile(r"\b(?:will|should|not|never|don['’]?t)\b")
_DONENESS = re.compile(r"\b(?:until|till|done|ready|takes?)\b")
# What is said in these has no bearing on the rest of the sentence.
_ASIDE = re.compile(
    r"\([^()]*\)|(?<=\w )if (?:you like|desired|necessary|needed),? (?:and|then)\b"
    r"|(?<=\w) if (?:necessary|needed),|\b(?:a|the|one|each) can\b"
)
_NEXT_ACTION = re.compile(r"\((?!optional|if )|\bthen\b|, but\b")

# These tell what kind of time it is.
_COOKING = re.compile(r"\b(?:bake|roast|simmer|boil|cook|fry|saut[eé]|grill|broil|steam)\b")
_WAITING = re.compile(
    r"\b(?:chill(?!i\b|ies)|refri|fridge|freez|marina[td]|soak|cool|rest\b(?! of)|stand|sit\b"
    r"|ris[ei]|steep|leave\b|aside for|thaw|to set\b)"
)
_TWICE = re.compile(r"\b(?:per|each|a|both) sides?\b")
_MEANWHILE = re.compile(r"\b(?:meanwhile|meantime)\b|^while\b")


@dataclass(frozen=True, slots=True)
class Mention:
    """A time in a step. "25 to 30 minutes" has a `least` of 25 and a `most` of 30."""

    least: float
    most: float
    sentence: str
    kind: Kind
    required: bool  # not advice, such as "keeps for a week"


@dataclass(frozen=True, slots=True)
class Reading:
    mentions: list[Mention]
    timed: list[str]  # sentences
    untimed: list[str]

    @property
    def longest_required(self) -> Mention | None:
        required = (each for each in self.mentions if each.required)
        return max(required, key=lambda each: each.least, default=None)


def read(steps: Sequence[str]) -> Reading:
    lines = "\n".join(" ".join(step.split()) for step in steps)[:MAX_TEXT]
    reading, longest = Reading([], [], []), 0.0
    for whole in _SENTENCE_END.split(lines):
        sentence = whole[:MAX_SENTENCE]
        if _UNIT.search(sentence.lower()):
            found = _in_sentence(sentence, longest)
            longest = max([longest, *(each.most for each in found)])
            reading.mentions.extend(found)
            reading.timed.append(sentence)
        else:
            reading.untimed.append(sentence)
    return reading


def contradiction(minutes: int, steps: Sequence[str]) -> str | None:
    """The words of a step that alone takes far longer than the stated time, if there is one."""
    longest = read(steps).longest_required
    if longest and longest.least >= max(minutes * CLEAR_RATIO, minutes + CLEAR_GAP):
        cut = longest.sentence[:MAX_QUOTE]
        return cut if cut == longest.sentence else f"{cut}…"
    return None


def _in_sentence(sentence: str, longest_so_far: float) -> list[Mention]:
    text = _RUN_TOGETHER.sub(r"\1 \2", sentence.lower())
    found: list[Mention] = []
    previous_end = 0
    for start, end, least, most in _times(text):
        before, previous_end = text[previous_end:start], end
        if _MOMENT_BEFORE.search(before[-30:]) or _MOMENT_AFTER.match(text, end):
            continue
        last = found[-1] if found else None
        if _RECAP.search(before) and least <= max(longest_so_far, last.most if last else 0):
            continue
        if last and most < 60 <= last.least and _SAME_TIME.fullmatch(before):
            found[-1] = replace(last, least=last.least + least, most=last.most + most)
        elif last and _is_alternative(last, before):
            # "An hour or overnight" takes an hour.
            found[-1] = replace(last, least=min(last.least, least), most=min(last.most, most))
        else:
            after = _NEXT_ACTION.split(text[end:], 1)[0]
            kind = _kind(text, start, nearby=("" if last else before) + after[:25])
            found.append(Mention(least, most, sentence, kind, not is_advice(text[:start], after)))
    return found


def _is_alternative(last: Mention, between: str) -> bool:
    # "Fry 5 minutes in oil or butter and chill overnight" offers no choice of times.
    goes_on_to_wait = last.kind != "waiting" and _WAITING.search(between.partition(" and ")[2])
    return bool(_ALTERNATIVE.search(between)) and not goes_on_to_wait


def is_advice(before: str, after: str = "") -> bool:
    """Judges by the words before and after a time, or by a whole sentence that has none."""
    before = _ASIDE.sub("", before.lower())
    if _ADVICE_BEFORE.search(before) or _ADVICE_AFTER.search(after):
        return True
    hedges = [*_HEDGE.finditer(before)]
    return bool(hedges) and not (
        _DONENESS.search(before) or _COOKING.search(before, hedges[-1].end() + 2)
    )


def _kind(text: str, start: int, nearby: str) -> Kind:
    if _WAITING.search(text):
        cooking = [*_COOKING.finditer(text, 0, start)]
        if not cooking or _WAITING.search(text, cooking[-1].end(), start):
            return "waiting"
    if _MEANWHILE.search(text):
        return "meanwhile"
    return "twice" if _TWICE.search(nearby) else "cooking"


def _times(text: str) -> Iterator[tuple[int, int, float, float]]:
    """Where each time starts and ends, and its shortest and longest reading."""
    for unit in _UNIT.finditer(text):
        if not unit[1]:
            yield *unit.span(), OVERNIGHT, OVERNIGHT
        elif amount := _AMOUNT.search(text, max(0, unit.start() - 30), unit.start()):
            if unit[0] in ("second", "day", "week") and amount[1] in ("a", "another"):
                continue  # "a second bowl", "twice a day"
            counts = (_SPELLED.get(count, count) for count in amount.groups() if count)
            ends = [parse_minutes(f"{count} {unit[0]}") or 0 for count in counts]
            if max(ends):
                yield amount.start(), unit.end(), min(ends), max(ends)
