"""Rows of cells under a header, as CSV files and workbooks both have."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from recipes.importers.readers.dataset import Item, Table, field_key, rejection
from recipes.importers.readers.formats import recognise_columns
from recipes.importers.records import Rejection

HEADER_SEARCH_ROWS = 30

Cells = Sequence[object]
Grid = Callable[[], Iterator[tuple[int, float, Cells | Rejection]]]  # line, progress, cells


def find_table(name: str, grid: Grid) -> Table | None:
    """The table under the first row that is a known header. Titles may stand above it."""
    for index, (_, _, cells) in enumerate(islice(grid(), HEADER_SEARCH_ROWS)):
        if isinstance(cells, Rejection):
            continue
        keys = [field_key(str(cell)) for cell in cells[:1000]]
        if found := recognise_columns(name, keys):
            return Table(name, found, partial(_items, grid, keys, index))
    return None


def _items(grid: Grid, keys: list[str], header_index: int) -> Iterator[Item]:
    rows = islice(grid(), header_index, None)
    _, _, header = next(rows)
    width = len(keys)
    for line, progress, cells in rows:
        if isinstance(cells, Rejection):
            yield line, progress, cells
        elif len(cells) > width and _has_content(cells[width:]):
            reason = f"The row has {len(cells)} cells under {width} columns; check its quotes."
            yield line, progress, rejection(reason, ", ".join(map(str, cells[:20])))
        elif _has_content(cells) and cells != header:  # joined files repeat their header
            yield line, progress, dict(zip(keys, cells, strict=False))


def _has_content(cells: Cells) -> bool:
    for cell in cells:  # noqa: SIM110 (a generator would cost a tenth of a review's reading time)
        if cell != "" and not str(cell).isspace():
            return True
    return False
