"""Numbers as cooks write them: 2, 1.5, 1,5, 3/4, 1 1/2, 2½."""

import re
import unicodedata
from functools import lru_cache

_VULGAR = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒"
_FRACTION = rf"(?:[0-9]{{1,3}} ?[/⁄∕] ?[1-9][0-9]{{0,2}}(?![0-9])|[{_VULGAR}])"
_PROPER_FRACTION = rf"(?:[1-9][/⁄∕](?:[2-9]|1[026]|32)(?![0-9])|[1-7] / [2-8](?![0-9])|[{_VULGAR}])"
_THOUSANDS = r"[1-9][0-9]{0,2}(?:,[0-9]{3}){1,3}(?:\.[0-9]{1,9})?(?![0-9])"

# A pattern without groups, for use inside others. A hyphen joins a mixed number: 1-1/2 is 1.5.
NUMBER = (
    rf"(?:[0-9]{{1,4}}(?:(?: and | & |[ -]){_PROPER_FRACTION}|[{_VULGAR}])|{_FRACTION}"
    rf"|{_THOUSANDS}|[0-9]{{1,12}}(?:[.,][0-9]{{1,20}})?(?![0-9])|\.[0-9]{{1,20}})"
)
UP_TO = r" ?(?:[-–—]|to |or |bis |à ) ?"  # between the ends of a range
SPELLED = {
    word: count
    for count, word in enumerate("one two three four five six seven eight nine ten".split(), 1)  # noqa: SIM905
}
_PARTS = re.compile(rf"(?:([0-9]+)(?: and | & |[ -]|(?=[{_VULGAR}])))?({_FRACTION})")

_TYPED = str.maketrans("０１２３４５６７８９₀₁₂₃₄₅₆₇₈₉．／\xa0\u202f", "0123456789" * 2 + "./  ")
_NUMERATOR = re.compile(r" ?([¹²³⁴⁵⁶⁷⁸⁹])(?=[/⁄])")
_UNGROUPED = str.maketrans(",", ".", " .'’")
_EXPONENT = re.compile(r"[0-9](?:[.,][0-9]{1,20})?[Ee][-+]?[0-9]{1,2}")
_GROUPED = re.compile(
    r"\b[1-9][0-9]{0,2}(?:(?:[ '’][0-9]{3}){1,3}\b(?:,[0-9]+)?|(?:\.[0-9]{3}){1,3},[0-9]+)"
)


@lru_cache(maxsize=4096)
def number_value(text: str) -> float:
    """The value of text that matches NUMBER."""
    if parts := _PARTS.fullmatch(text.lower()):
        whole, fraction = parts.groups()
        if fraction in _VULGAR:
            return int(whole or 0) + unicodedata.numeric(fraction)
        above, below = re.split("[/⁄∕]", fraction)
        return int(whole or 0) + int(above) / int(below)
    return float(text.replace(",", "" if re.fullmatch(_THOUSANDS, text) else "."))


def typed_digits(text: str) -> str:
    """Respell ４ and 2¹⁄₂ in ordinary digits."""
    if text.isascii():
        return text
    text = _NUMERATOR.sub(lambda found: f" {unicodedata.digit(found[1])}", text)
    return text.translate(_TYPED).lstrip()


def plain_digits(text: str) -> str:
    """Like `typed_digits`, and also what spreadsheets write as 4.5E+01, 1 497,8 or 1.497,8."""
    text = typed_digits(text)
    if _EXPONENT.fullmatch(text):
        return f"{float(text.replace(',', '.')):f}".rstrip("0").rstrip(".")
    return _GROUPED.sub(lambda found: found[0].translate(_UNGROUPED), text)
