"""From a file of any kind to its tables, and from a table to rows for the loader."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from operator import length_hint

from recipes.importers.readers import limits
from recipes.importers.readers.dataset import Row, Table
from recipes.importers.readers.delimited import csv_table
from recipes.importers.readers.files import File
from recipes.importers.readers.json_files import json_tables
from recipes.importers.readers.pages import page_table
from recipes.importers.readers.parquet import parquet_table
from recipes.importers.readers.workbooks import workbook_tables
from recipes.importers.records import UnusableFile
from recipes.parsing.dates import is_ambiguous, is_day_first, settle

_OTHER_KINDS = {
    b"%PDF": "a PDF, which cannot be imported",
    b"\x89PNG": "a picture, which cannot be imported",
    b"\xff\xd8\xff": "a picture, which cannot be imported",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as .xlsx or CSV",
    b"SQLite format": "a database; export its recipes as CSV or JSON",
    b"7z\xbc\xaf": "a 7z archive; unpack it, or use zip or gzip",
    b"Rar!": "a RAR archive; unpack it, or use zip or gzip",
    b"\xfd7zXZ": "an xz archive; unpack it, or use zip or gzip",
    b"BZh9": "a bzip2 archive; unpack it, or use zip or gzip",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_JSON_START = re.compile(r'\{|\[\s*(?:[\[\]{"0-9]|null|$)')
_OBJECTION_ROWS = 1000


def tables_in(file: File) -> list[Table]:
    file.check_packing()
    magic = file.read(512)
    if file.path:
        return [parquet_table(file)] if magic.startswith(b"PAR1") else workbook_tables(file)
    for prefix, kind in _OTHER_KINDS.items():
        if magic.startswith(prefix):
            raise UnusableFile(f"{file.name} is {kind}.")
    if magic[257:262] == b"ustar":
        raise UnusableFile(f"{file.name} is a tar archive; unpack it, or use zip.")

    with file.text() as (text, _):
        start = text.read(1 << 16).lstrip("\ufeff \t\r\n")
    if not start:
        raise UnusableFile(f"{file.name} is empty.")
    if len(_CONTROL.findall(start)) > 1 + len(start) / 20:
        raise UnusableFile(f"{file.name} is not text, nor a workbook, Parquet, zip or gzip.")
    if start.startswith("<"):
        return [page_table(file)]
    return json_tables(file, start) if _JSON_START.match(start) else [csv_table(file, start)]


def check(table: Table) -> None:
    """Refuse a table whose first rows show that it cannot be used."""
    objection = table.format.objection
    sample, size = [], 0
    for _, _, item in islice(table.items(), _OBJECTION_ROWS if objection else 1):
        sample.append(item)
        if (size := size + _size(item)) > limits.ROW_BYTES:
            break
    if not sample:
        raise UnusableFile(f"{table.name} has a header but no rows.")
    if objection and (reason := objection([item for item in sample if isinstance(item, dict)])):
        raise UnusableFile(f"{table.name} {reason}")


def rows_of(table: Table) -> Iterator[Row]:
    """Reads 01/02/2024 as the file's other dates are written. Only such a date costs a search."""
    date_keys = table.format.date_keys
    day_first = cache(lambda: is_day_first(_dates(table)))
    for line, progress, item in table.items():
        if isinstance(item, dict):
            for key in date_keys:
                date = item.get(key)
                if isinstance(date, str) and is_ambiguous(date[:100]) and day_first() is not None:
                    item[key] = settle(date, day_first=bool(day_first()))
        yield Row(line, progress, _size(item), item)


def _size(item: object) -> int:
    return sum(map(length_hint, item.values())) if isinstance(item, dict) else 0


def _dates(table: Table) -> Iterator[str]:
    for _, _, item in table.items():
        if isinstance(item, dict):
            yield from (str(item[key]) for key in table.format.date_keys if key in item)
