import gzip
import io
import random
import tracemalloc
from contextlib import suppress

import openpyxl
import pytest

from recipes.importers.readers import limits
from recipes.importers.records import Record, Rejection, UnusableFile
from tests.readers.samples import (
    MICRODATA,
    RAW,
    as_csv,
    as_json,
    as_lines,
    as_parquet,
    picture,
    recipe,
    records_in,
    zipped,
)

ROWS = [recipe(number) for number in range(5)]


def nested(content, depth):
    return nested(zipped({"inner": content}), depth - 1) if depth else content


def workbook_reaching(cell):
    book = openpyxl.Workbook()
    book.active.append(["title", "ingredients"])
    book.active[cell] = "rice"
    book.save(data := io.BytesIO())
    return data.getvalue()


BAD = {
    "empty": (b"", "is empty"),
    "blank": (b"\xef\xbb\xbf \r\n", "is empty"),
    "empty list": (b"[]", "is an empty list"),
    "empty zip": (zipped({}), "holds no recipes"),
    "header alone": (b"title,ingredients\n", "header but no rows"),
    "other columns": (b'date,amount,payee\n1,2,"a,b,c"\n', "but has “date,amount,payee”"),
    "column twice": (b"title,ingredients,Title\na,b,c\n", "two columns named “title”"),
    "parquet column twice": (as_parquet([recipe(1, Title="Pie")]), "two columns named “title”"),
    "picture": (picture(), "is a picture"),
    "noise": (random.Random(0).randbytes(5000), "is not text"),
    "page without a recipe": (b"<html><p>Hello", "holds no recipe"),
    "page in another encoding than it names": (
        (b'<meta charset="utf-8">' + MICRODATA.encode("cp1252")),
        "not in the encoding that it names",
    ),
    "text before json": (b"```json\n" + as_json(ROWS), "other text before its JSON"),
    "cut csv": (as_csv(ROWS)[:-9], "is cut off"),
    "cut json": (as_json(ROWS)[:-30], "is cut off"),
    "cut lines": (as_lines(ROWS)[:-9], "is cut off at line 5"),
    "cut gzip": (gzip.compress(as_csv(ROWS))[:-9], "is cut off"),
    "cut zip": (zipped({"r.csv": as_csv(ROWS)})[:-9], "is cut off"),
    "cut parquet": (as_parquet(ROWS)[:-9], "cut-off"),
    "deep json": (b"[" * 100_000, "nested over 50 deep"),
    "deep zip": (nested(as_csv(ROWS), 5), "nested over 3 deep"),
    "far cell": (workbook_reaching("XFD1048576"), "spans over 10,000,000 cells"),
}


@pytest.mark.parametrize("case", BAD)
def test_an_unusable_file_gets_one_sentence_with_its_name_and_the_cause(read, case):
    content, cause = BAD[case]

    with pytest.raises(UnusableFile, match=rf"^upload[^\n]*{cause}[^\n]*\.$"):
        read(content)


def test_a_file_over_the_limit_is_refused_unread(saved):
    with (path := saved(as_csv(ROWS))).open("ab") as file:
        file.truncate(limits.FILE_BYTES + 1)

    with pytest.raises(UnusableFile, match="larger than 2,048 MB"):
        records_in(path)


@pytest.mark.parametrize(
    ("start", "pack", "cause"),
    [
        (b'title,ingredients\nRice,"', bytes, "longer than 1 MB"),
        (b'[{"title": "', bytes, "longer than 1 MB"),
        (as_lines(ROWS), bytes, "longer than 1 MB"),
        (b"<html>", bytes, "over 1 MB"),
        (b"title,ingredients\n", gzip.compress, "over 200 times its size"),
        (b"title,ingredients\n", lambda data: zipped({"r.csv": data}), "over 200 times its size"),
    ],
    ids=["csv", "json", "lines", "page", "gzip", "zip"],
)
def test_an_endless_value_is_refused_in_bounded_memory(saved, monkeypatch, start, pack, cause):
    monkeypatch.setattr(limits, "ROW_BYTES", limits.MB)
    path = saved(pack(start + b"rice " * 4 * limits.MB))

    tracemalloc.start()
    try:
        with pytest.raises(UnusableFile, match=cause):
            records_in(path)
        assert tracemalloc.get_traced_memory()[1] < 8 * limits.MB
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "content",
    [
        as_csv([RAW] * 3),
        as_json(ROWS),
        zipped({"r.jsonl": as_lines(ROWS)}),
        gzip.compress(as_csv(ROWS), mtime=0),
        as_parquet(ROWS),
        workbook_reaching("B2"),
    ],
    ids=["csv", "json", "zip", "gzip", "parquet", "xlsx"],
)
def test_random_damage_gives_rows_or_a_message_but_never_a_crash(read, content):
    chance = random.Random(0)
    for _ in range(60):
        damaged = bytearray(content)
        for _ in range(3):
            damaged[chance.randrange(len(damaged))] = chance.randrange(256)
        with suppress(UnusableFile):
            assert all(isinstance(each, Record | Rejection) for each in read(damaged))
