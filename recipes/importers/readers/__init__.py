"""Recognise a file by its content and read it as clean records.

unpacking -> tables (CSV, workbook, Parquet, JSON, page) -> formats (fields) -> cleaning
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from recipes.importers.readers import whats_cooking
from recipes.importers.readers.archives import archive_tables
from recipes.importers.readers.dataset import Content, Dataset, Row, Table, parse_item
from recipes.importers.readers.files import File
from recipes.importers.readers.tables import check, rows_of, tables_in
from recipes.importers.readers.unpacking import unpacked
from recipes.importers.records import ExampleRecord, Rejection, UnusableFile

__all__ = ["Content", "Dataset", "Row", "ingredient_lists", "open_datasets"]


@contextmanager
def open_datasets(path: Path, name: str) -> Iterator[list[Dataset]]:
    """The datasets in a file, recipes before reviews. `name` is for messages.

    Raises UnusableFile. Rows can be read until the block ends, and parsed at any time.
    """
    with unpacked(path, name) as files:
        if [file.name for file in files] == [name]:
            datasets = _lone_datasets(files[0])
        else:
            datasets = [_dataset(table, size) for table, size in archive_tables(name, files)]
        yield sorted(datasets, key=lambda dataset: dataset.kind == "reviews")


def ingredient_lists(path: Path, name: str) -> Iterator[ExampleRecord]:
    """The rows of a What's Cooking file, labelled or not. Raises UnusableFile."""
    with unpacked(path, name) as files:
        tables = [table for file in files for table in tables_in(file)]
        if not tables or any(table.format is not whats_cooking.FORMAT for table in tables):
            raise UnusableFile(f"{name} is not a list of objects with an id and ingredients.")
        for line, _, item in (each for table in tables for each in table.items()):
            example = parse_item(whats_cooking.ingredient_list, item)
            if isinstance(example, Rejection):
                raise UnusableFile(f"Line {line} of {name}: {example.reason}")
            yield cast(ExampleRecord, example)


def _lone_datasets(file: File) -> list[Dataset]:
    tables = tables_in(file)
    for table in tables:
        check(table)
    datasets = [_dataset(table, file.size // len(tables)) for table in tables]
    return [_vetted(datasets[0])] if tables[0].single else datasets


def _vetted(dataset: Dataset) -> Dataset:
    """A file that is one recipe is unusable if that is. A page is too slow to read twice."""
    row = next(dataset.rows())
    if isinstance(record := dataset.parse(row.content), Rejection):
        raise UnusableFile(f"{dataset.name}: {record.reason}")
    return replace(dataset, rows=lambda: iter([row._replace(content=record)]))


def _dataset(table: Table, size: int) -> Dataset:
    found = table.format
    rows, parse = partial(rows_of, table), partial(parse_item, found.parse)
    sources = found.source, found.other_source
    return Dataset(table.name, found.key, found.label, found.kind, *sources, size, rows, parse)
