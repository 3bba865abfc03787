"""Parquet files, read in batches."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from recipes.importers.readers import limits
from recipes.importers.readers.dataset import Item, Table, field_key
from recipes.importers.readers.files import File
from recipes.importers.readers.formats import recognise_columns, unrecognised
from recipes.importers.records import UnusableFile


def parquet_table(file: File) -> Table:
    with _opened(file) as parquet:
        names, metadata = parquet.schema_arrow.names, parquet.metadata
        size = sum(metadata.row_group(i).total_byte_size for i in range(metadata.num_row_groups))
    if size > limits.UNPACKED_BYTES:
        raise UnusableFile(
            f"{file.name} unpacks to over {limits.UNPACKED_BYTES // limits.MB:,} MB."
        )
    keys = [field_key(name) for name in names]
    if not (found := recognise_columns(file.name, keys)):
        raise unrecognised(file.name, ", ".join(names))
    return Table(file.name, found, partial(_items, file, keys))


def _items(file: File, keys: list[str]) -> Iterator[Item]:
    with _opened(file) as parquet:
        number, count = 0, parquet.metadata.num_rows
        for batch in parquet.iter_batches(batch_size=500, use_threads=False):
            columns = (column.to_pylist(maps_as_pydicts="lossy") for column in batch.columns)
            for values in zip(*columns, strict=True):
                number += 1
                yield number, number / count, dict(zip(keys, values, strict=True))


@contextmanager
def _opened(file: File) -> Iterator[Any]:
    try:
        from pyarrow import ArrowException
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise UnusableFile(
            f"{file.name} is a Parquet file, which needs pyarrow: run `pip install pyarrow`."
        ) from None
    try:
        with ParquetFile(file.path, buffer_size=limits.MB, pre_buffer=False) as parquet:
            yield parquet
    except (ArrowException, OSError, ValueError, OverflowError):
        raise UnusableFile(f"{file.name} is a cut-off or damaged Parquet file.") from None
