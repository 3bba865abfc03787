"""Text from outside, made fit to store and show."""

import html
import re
import unicodedata
from html.entities import html5

_ENTITY = re.compile(r"&(#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
# Only tags that format prose: "<G>" is a grin and "< 30 minutes" a time.
_BLOCK_TAG = re.compile(r"</?(?:p|div|li|ul|ol|h[1-6])(?: [^<>]{0,1000})?>", re.IGNORECASE)
_INLINE_TAG = re.compile(
    r"</?(?:a|b|i|u|em|strong|span|font|sup|sub)(?: [\w-]{1,30}=[^<>]{0,1000})?>", re.IGNORECASE
)
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_BLANK_LINES = re.compile(r"\n{3,}")

# UTF-8 that was read as a Windows encoding: a lead byte, then a continuation.
_MAYBE_GARBLED = re.compile(r"[Â-ô][^\0-\x7f]|[ÂÃ] ")

_INVISIBLE = (
    *range(0x09),
    *range(0x0E, 0x1C),
    *range(0xD800, 0xE000),
    *range(0x202A, 0x202F),  # these reverse the text around them
    *(0x7F, 0xAD, 0x200B, 0xFEFF),
)
# Windows' quotes and dashes, once read as Latin-1, stay in a text as control characters.
_REPAIRS = dict.fromkeys(_INVISIBLE, "") | {
    code: bytes([code]).decode("cp1252", "ignore") for code in range(0x80, 0xA0)
}


def clean_line(text: str) -> str:
    """One line, with entities decoded once, garbled letters mended and spaces evened."""
    return " ".join(_evened(_decoded(text)).split())


def clean_lines(text: str) -> list[str]:
    """Like `clean_line` for each line, in one pass."""
    return _evened(_decoded(text)).split("\n")


def clean_prose(text: str) -> str:
    """Like `clean_line`, but keeping line breaks and dropping HTML formatting."""
    text = _decoded(strip_markup(text) if "<" in text else text)
    # Food.com stores its line breaks escaped.
    return _evened(_LINE_BREAK.sub("\n", text) if "<" in text else text)


def strip_markup(text: str) -> str:
    return _INLINE_TAG.sub("", _LINE_BREAK.sub("\n", _BLOCK_TAG.sub("\n", text)))


def _decoded(text: str) -> str:
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    if text.isascii():
        return text
    if _MAYBE_GARBLED.search(text):
        from ftfy import fix_encoding

        text = fix_encoding(text)
    return unicodedata.normalize("NFC", text)


def _evened(text: str) -> str:
    flat = text.replace("\n", " ")
    if flat.isprintable():
        if "  " not in flat:
            return text.strip()
        if "\n" not in text and "   " not in text:  # two spaces after a full stop
            return text.replace("  ", " ").strip()
    text = _TERMINAL_COLOUR.sub("", text).translate(_REPAIRS)
    lines = [" ".join(line.split()) for line in text.splitlines()]
    return _BLANK_LINES.sub("\n\n", "\n".join(lines)).strip()


def _character(entity: re.Match[str]) -> str:
    # html.unescape alone would read "&notes;" as "¬es;".
    known = entity[1].startswith("#") or f"{entity[1]};" in html5
    return html.unescape(entity[0]) if known else entity[0]
