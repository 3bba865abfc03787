"""An archive as tables: each table within it, and all its one-recipe files of a format as one."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from recipes.importers.readers import limits, schema_org
from recipes.importers.readers.dataset import FOLDER, PHOTO, Format, Item, Table, rejection
from recipes.importers.readers.files import File
from recipes.importers.readers.tables import check, tables_in
from recipes.importers.records import UnusableFile

_PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".avif", ".heic")
# Nextcloud's, Tandoor's and Mealie's names for a recipe's main picture.
_PHOTO_NAMES = ("full", "image", "original", "images/original")
# Any other member that cannot be read is a note, a licence or an attachment.
_DATA = (
    *(".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".xlsx", ".xls", ".parquet"),
    *(".gz", ".paprikarecipe", ".html", ".htm"),
)


def archive_tables(name: str, files: list[File]) -> list[tuple[Table, int]]:
    """Each table with its size. A member that cannot be read becomes a rejected row."""
    pictures = {posixpath.splitext(file.name)[0]: file for file in files if _is_picture(file)}
    tables: list[tuple[Table, int]] = []
    singles: dict[Format, list[tuple[Table, File]]] = defaultdict(list)
    faults: list[str] = []
    for file in files:
        try:
            for table in [] if _is_picture(file) else tables_in(file):
                if table.single:
                    singles[_format(table)].append((table, file))
                else:
                    check(table)
                    items = partial(_with_photos, table, posixpath.dirname(file.name), pictures)
                    tables.append((replace(table, items=items) if pictures else table, file.size))
        except UnusableFile as error:
            if file.name.lower().endswith(_DATA):
                faults.append(str(error))

    for format, members in singles.items():
        items = partial(_gathered, [table for table, _ in members], pictures)
        tables.append((Table(name, format, items), sum(file.size for _, file in members)))
    if not tables:
        raise UnusableFile(faults[0] if faults else f"{name} holds no recipes or ratings.")
    last, size = tables[-1]
    if faults:
        tables[-1] = replace(last, items=partial(_with_faults, last, faults)), size
    return tables


def _is_picture(file: File) -> bool:
    return file.name.lower().endswith(_PICTURES)


def _format(table: Table) -> Format:
    in_cookbook = table.format is schema_org.FORMAT and table.name.endswith("/recipe.json")
    return schema_org.NEXTCLOUD if in_cookbook else table.format


def _gathered(tables: list[Table], pictures: dict[str, File]) -> Iterator[Item]:
    for number, table in enumerate(tables, 1):
        try:
            _, _, item = next(table.items())
        except UnusableFile as error:
            item = rejection(str(error), "")
        if isinstance(item, dict):
            photo = _photo(posixpath.dirname(table.name), pictures)
            item = {"@file": table.name} | item | {PHOTO: photo}
        yield number, number / len(tables), item


def _with_photos(table: Table, folder: str, pictures: dict[str, File]) -> Iterator[Item]:
    for line, progress, item in table.items():
        if isinstance(item, dict) and isinstance(own := item.get(FOLDER), str):
            item[PHOTO] = _photo(posixpath.join(folder, own), pictures)
        yield line, progress, item


def _photo(folder: str, pictures: dict[str, File]) -> bytes:
    for name in _PHOTO_NAMES:
        if picture := pictures.get(posixpath.join(folder, name)):
            with suppress(UnusableFile):
                return picture.read(limits.PHOTO_BYTES + 1)
    return b""


def _with_faults(table: Table, faults: list[str]) -> Iterator[Item]:
    line = 0
    for line, progress, item in table.items():
        yield line, progress, item
    for number, fault in enumerate(faults, line + 1):
        yield number, 1.0, rejection(fault, "")
