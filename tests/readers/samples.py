"""Small files in each format, and reading them back."""

import csv
import io
import json
import zipfile

import pyarrow
import pyarrow.parquet
from PIL import Image

from recipes.importers.readers import open_datasets

RAW = {
    "name": "mom s  shrimp croquettes",
    "id": 7,
    "minutes": 40,
    "contributor_id": 11,
    "submitted": "2005-06-21",
    "tags": ["course", "german", "main-dish"],
    "nutrition": [138.4, 10.0, 50.0, 3.0, 3.0, 19.0, 6.0],
    "steps": ["mash the potatoes , then add the shrimp", "fry in peanut oil"],
    "description": "",
    "ingredients": ["shrimp", "potatoes", "breadcrumbs", "eggs"],
}
RICH = {
    "RecipeId": 7,
    "Name": "Mom&#x27;s Shrimp Croquettes",
    "AuthorId": 11,
    "AuthorName": "Ida",
    "TotalTime": "PT40M",
    "DatePublished": "2005-06-21T10:00:00Z",
    "Description": "Crisp outside.",
    "Images": 'c("https://example.org/a,b.jpg", "https://example.org/c.jpg")',
    "Keywords": '"< 60 Mins"',
    "RecipeIngredientQuantities": 'c("1", "2", NA, "1 1/2")',
    "RecipeIngredientParts": 'c("shrimp", "eggs", "butter")',
    "Calories": 138.4,
    "FatContent": 6.7,
    "RecipeServings": "4",
    "RecipeYield": "NA",
    "RecipeInstructions": 'c("Mash the potatoes.", "Fry 1\\" balls.")',
}
MICRODATA = """<html><body><div itemscope itemtype="https://schema.org/Recipe">
<h1 itemprop="name">Crème brûlée</h1>
<p itemprop="recipeIngredient">½ cup cream</p>
<p itemprop="recipeIngredient">4 eggs</p>
</div></body></html>"""


def recipe(id, title="Boiled rice", ingredients="1 cup rice\n2 cups water", **fields):
    return {"id": id, "title": title, "ingredients": ingredients, **fields}


def rating(user, recipe, stars=5, date="2024-01-31", review=""):
    return {"user": user, "recipe": recipe, "rating": stars, "date": date, "review": review}


def as_csv(rows, **dialect):
    columns = dict.fromkeys(key for row in rows for key in row)
    writer = csv.DictWriter(text := io.StringIO(), columns, **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def as_json(value):
    return json.dumps(value, indent=1).encode()


def as_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def as_parquet(rows):
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), data := io.BytesIO())
    return data.getvalue()


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def picture(colour="red"):
    Image.new("RGB", (40, 30), colour).save(data := io.BytesIO(), "JPEG")
    return data.getvalue()


def rows_in(path):
    """The line and the record of every row."""
    with open_datasets(path, path.name) as datasets:
        return [(row.line, each.parse(row.content)) for each in datasets for row in each.rows()]


def records_in(path):
    return [record for _, record in rows_in(path)]
