"""A Mealie backup's database.json, whose tables are joined into recipes as Mealie exports them.

Nothing else is read from it: it also holds the accounts.
"""

from collections import defaultdict
from collections.abc import Iterator
from uuid import UUID

from recipes.importers.readers.dataset import FOLDER, Fields, as_fields


def is_backup(tables: Fields) -> bool:
    names = ("recipes", "recipesingredients", "recipeinstructions")
    return all(isinstance(tables.get(name), list) for name in names)


def recipes(tables: Fields) -> Iterator[Fields]:
    def by_id(name: str) -> dict[str, Fields]:
        return {str(row.get("id")): row for row in _rows(tables, name)}

    def by_recipe(name: str) -> dict[str, list[Fields]]:
        groups = defaultdict(list)
        for row in sorted(_rows(tables, name), key=lambda row: row.get("position") or 0):
            groups[str(row.get("recipeid"))].append(row)
        return groups

    everything, foods, units = map(by_id, ("recipes", "ingredientfoods", "ingredientunits"))
    tags, categories = by_id("tags"), by_id("categories")
    lines, steps, notes = map(by_recipe, ("recipesingredients", "recipeinstructions", "notes"))
    tagged, filed = by_recipe("recipestotags"), by_recipe("recipestocategories")
    nutrition = by_recipe("recipenutrition")
    for key, recipe in everything.items():
        # Under SQLite the ids have no dashes, which exports and the photos' folders do have.
        dashed = str(UUID(key)) if len(key) == 32 and set(key) <= set("0123456789abcdef") else key
        yield recipe | {
            "id": dashed,
            FOLDER: f"data/recipes/{dashed}",
            "recipeingredient": [
                line
                | {
                    "food": foods.get(str(line.get("foodid"))),
                    "unit": units.get(str(line.get("unitid"))),
                    "referencedrecipe": everything.get(str(line.get("referencedrecipeid"))),
                }
                for line in lines[key]
            ],
            "recipeinstructions": steps[key],
            "notes": notes[key],
            "nutrition": next(iter(nutrition[key]), None),
            "tags": [tags.get(str(link.get("tagid"))) for link in tagged[key]],
            "recipecategory": [categories.get(str(link.get("categoryid"))) for link in filed[key]],
        }


def _rows(tables: Fields, name: str) -> list[Fields]:
    rows = tables.get(name)
    return list(map(as_fields, rows)) if isinstance(rows, list) else []
