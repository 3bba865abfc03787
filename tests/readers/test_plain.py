import gzip
import io
import json
from datetime import UTC, date, datetime
from decimal import Decimal

import openpyxl
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipes.importers.readers import cells
from recipes.importers.records import RecipeRecord, Rejection, ReviewRecord, UnusableFile
from tests.readers.samples import (
    as_csv,
    as_json,
    as_lines,
    as_parquet,
    rating,
    recipe,
    rows_in,
    zipped,
)

ROWS = [
    recipe(1, "Crème brûlée", "2 cups cream\n4 eggs, beaten", minutes=45, published="2024-01-31"),
    recipe(2, "Käse “toast”", "1 slice bread\n50 g cheese", minutes="1:30", published="2023-02-03"),
]
RECORDS = [
    RecipeRecord(
        id="1",
        title="Crème brûlée",
        ingredients=["2 cups cream", "4 eggs, beaten"],
        minutes=45,
        published=date(2024, 1, 31),
    ),
    RecipeRecord(
        id="2",
        title="Käse “toast”",
        ingredients=["1 slice bread", "50 g cheese"],
        minutes=90,
        published=date(2023, 2, 3),
    ),
]
CSV = as_csv(ROWS)
LISTED = [row | {"ingredients": row["ingredients"].split("\n")} for row in ROWS]


def as_workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in (rows[0].keys(), *(row.values() for row in rows)):
            sheet.append(list(row))
    book.save(data := io.BytesIO())
    return data.getvalue()


SAVINGS = {
    "csv": CSV,
    "tsv": as_csv(ROWS, delimiter="\t"),
    "semicolons": b"sep=;\r\n" + as_csv(ROWS, delimiter=";"),
    "bom": CSV.decode().encode("utf-8-sig"),
    "utf-16": CSV.decode().encode("utf-16"),
    "excel on windows": CSV.decode().encode("cp1252"),
    "title rows": b"My recipes\n\n" + CSV + b",,,,\n\n",
    "synonyms": CSV.replace(
        b"id,title,ingredients,minutes", b"Recipe ID, Name ,Ingredient List,Total time (min)"
    ),
    "day first": CSV.replace(b"2024-01-31", b"31/01/2024").replace(b"2023-02-03", b"03/02/2023"),
    "month first": CSV.replace(b"2024-01-31", b"1/31/2024").replace(b"2023-02-03", b"2/3/2023"),
    "arrays in cells": as_csv([r | {"ingredients": json.dumps(r["ingredients"])} for r in LISTED]),
    "python lists in cells": as_csv(LISTED),
    "html in cells": CSV.replace(b"cream\n", b"cream<br>").replace(b"bread\n", b"bread</li><li>"),
    "json": as_json(LISTED),
    "wrapped json": as_json({"version": 1, "recipes": LISTED}),
    "json lines": as_lines(LISTED),
    "parquet": as_parquet([row | {"minutes": str(row["minutes"])} for row in LISTED]),
    "xlsx": as_workbook(Recipes=ROWS),
    "gzip": gzip.compress(CSV),
    "zip from a mac": zipped({"a/r.csv": CSV, "__MACOSX/a/._r.csv": b"\0\5", "a/.DS_Store": b"\0"}),
    "gzip in a zip": zipped({"r.csv.gz": gzip.compress(CSV), "README.txt": b"Enjoy."}),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_every_way_of_saving_gives_the_same_recipes(read, saving):
    assert read(SAVINGS[saving]) == RECORDS


@pytest.mark.parametrize(("encoding", "end"), [("mac_roman", "\r"), ("cp1252", "\r\n")])
def test_what_excel_saves_keeps_its_letters_to_the_last(read, encoding, end):
    (found,) = read(f"ingredients,title{end}1 egg,Sauté".encode(encoding))

    assert found.title == "Sauté"


@pytest.mark.parametrize(
    ("encoding", "title"),
    [("cp1252", "½ pie"), ("mac_roman", "Sauté"), ("cp1250", "Żurek"), ("cp1251", "Борщ")],
)
@pytest.mark.parametrize("save", [as_csv, as_lines])
def test_a_row_in_an_older_encoding_far_into_a_file_is_rejected(read, save, encoding, title):
    rows = [*[recipe(1, description="Plain. " * 10_000)] * 16, recipe(2, "TITLE"), recipe(3)]

    first, *_, stray, last = read(save(rows).replace(b"TITLE", title.encode(encoding)))

    assert (first.id, last.id) == ("1", "3")
    assert "not in UTF-8" in stray.reason


def test_parquet_decimals_and_unmarked_text_are_read_like_any_others(read):
    typed = recipe(1, "Crème".encode(), [b"1 egg"], minutes=Decimal(45), calories=Decimal("9.5"))
    plain = recipe(1, "Crème", "1 egg", minutes=45, calories=9.5)

    assert read(as_parquet([typed])) == read(as_csv([plain]))


def test_a_parquet_map_is_read_like_a_struct(read):
    row = recipe(1, "Soup", "1 egg", nutrition={"calories": 90.0})
    table = pyarrow.Table.from_pylist([row]).drop_columns("nutrition")
    mapped = pyarrow.array([row["nutrition"]], pyarrow.map_(pyarrow.string(), pyarrow.float64()))
    pyarrow.parquet.write_table(table.append_column("nutrition", mapped), file := io.BytesIO())

    assert read(file.getvalue())[0].nutrition == {"calories": 90}


def test_each_sheet_of_a_workbook_is_read_and_recipes_come_first(read):
    records = read(as_workbook(Ratings=[rating("ann", 1)], Recipes=ROWS))

    assert [type(record) for record in records] == [RecipeRecord, RecipeRecord, ReviewRecord]


@pytest.mark.parametrize("title", ["NA", "None", "007", "nan", "1e5", "TRUE"])
def test_a_title_that_looks_like_a_value_stays_text(read, title):
    [record] = read(as_csv([recipe(title, title)]))

    assert (record.id, record.title) == (title, title)


@pytest.mark.parametrize("missing", ["", "nan", "NA", "null", "#DIV/0!", "0000-00-00"])
def test_a_placeholder_in_another_field_is_no_value(read, missing):
    fields = dict.fromkeys(("description", "servings", "tags", "steps", "cuisine"), missing)

    assert read(as_csv([recipe(1, **fields)])) == read(as_csv([recipe(1)]))


def test_entities_are_decoded_in_every_field(read):
    fields = dict.fromkeys(("steps", "description", "tags", "author"), "chef&#x27;s &amp; co")
    [record] = read(as_csv([recipe(1, "Jalape&ntilde;os", "2 jalape&ntilde;os", **fields)]))

    assert (record.title, record.ingredients) == ("Jalapeños", ["2 jalapeños"])
    assert {*record.steps, *record.tags, record.description, record.author} == {"chef's & co"}


def test_times_are_added_only_if_all_can_be_read(read):
    rows = [recipe(1, prep="10 min", cook="PT20M"), recipe(2, prep="10 min", cook="overnight")]

    assert [record.minutes for record in read(as_csv(rows))] == [30, None]


@pytest.mark.parametrize("none", ["0", "0 min", "PT0S", "0:00", "00:00:00"])
def test_no_time_to_prepare_leaves_the_time_to_cook(read, none):
    assert read(as_csv([recipe(1, prep=none, cook=20)]))[0].minutes == 20


@pytest.mark.parametrize(
    ("save", "line"), [(as_csv, 4), (as_json, 7), (as_lines, 2)], ids=["csv", "json", "lines"]
)
def test_a_bad_row_is_reported_at_its_line_and_spares_the_others(saved, save, line):
    first, bad, last = rows_in(saved(save([recipe(1), recipe(2, ingredients=None), recipe(3)])))

    assert (bad[0], bad[1].reason) == (line, "The recipe has no ingredients.")
    assert (first[1].id, last[1].id) == ("1", "3")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (recipe(2, title=" "), "no title"),
        (recipe(2, title="x" * 301), "longer than 300"),
        (recipe(2, description="x" * 100_001), "longer than 100,000"),
        (recipe(2, ingredients=["salt"] * 1001), "more than 1,000"),
        (recipe(2, ingredients='["salt", "pep'), "cut off"),
        (recipe(2, ingredients=[{"amount": 2}]), "neither a text nor a name"),
        (recipe(2, title=["a", "b"]), "holds a list"),
        (recipe(2, published="01/02/2024"), "day or the month first"),
        (recipe("2.00E+09"), "rounded by a spreadsheet"),
        (recipe(2, extra=json.loads("[" * 60 + "]" * 60)), "nested over 50"),
        (7, "not a JSON object"),
    ],
)
def test_a_rejection_names_its_cause(read, row, cause):
    good, bad = read(as_lines([recipe(1), row]))

    assert isinstance(good, RecipeRecord)
    assert cause in bad.reason


def test_a_row_with_too_many_cells_is_rejected_rather_than_shifted(read):
    [record] = read(b"title,ingredients\nSatay,chicken,peanuts\n")

    assert "3 cells under 2 columns" in record.reason


@pytest.mark.parametrize(
    ("stated", "stars"), [("4", 4), ("4.0", 4), ("4/5", 4), ("★★★★☆", 4), ("４", 4), ("0", None)]
)
def test_stars_are_read_as_people_write_them(read, stated, stars):
    written = datetime(2024, 1, 31, tzinfo=UTC)

    assert read(as_csv([rating("007", 1.0, stated)])) == [
        ReviewRecord(recipe="1", reviewer="007", rating=stars, written=written)
    ]


@pytest.mark.parametrize("stated", ["6", "-1", "4.5", "good"])
def test_other_ratings_are_rejected(read, stated):
    good, bad = read(as_csv([rating("ann", 1), rating("bo", 1, stated)]))

    assert (type(good), type(bad)) == (ReviewRecord, Rejection)


def test_ratings_out_of_ten_are_refused_as_a_whole(read):
    with pytest.raises(UnusableFile, match="ratings up to 10"):
        read(as_csv([rating("ann", number, number) for number in range(1, 11)]))


@given(st.lists(st.text(st.characters(max_codepoint=0x2FFF)) | st.text("a', \"\\[]")))
def test_a_list_in_a_cell_reads_back_from_python_and_from_json(items):
    assert cells.entries(repr(items)) == cells.entries(json.dumps(items)) == items


def test_ingredients_may_be_sections_by_name(read):
    [record] = read(as_json([recipe(1, "Tart", {"Base": ["flour"], "Top": ["pecans", "honey"]})]))

    assert record.ingredients == ["flour", "pecans", "honey"]
    assert record.ingredient_headings == {0: "Base", 1: "Top"}


def test_a_row_for_each_ingredient_is_refused_rather_than_read_as_the_last(read):
    rows = [recipe(1, "Satay", food) for food in ("peanuts", "chicken", "salt")]

    with pytest.raises(UnusableFile, match="a row for each ingredient"):
        read(as_csv(rows))


def test_rows_of_one_title_without_ids_are_different_recipes(read):
    assert len(read(b"title,ingredients\nToast,rye\nToast,brioche\nToast,bagel\n")) == 3
