"""A backup is a zip file, the same from either database:

manifest.json       the format, the migrations applied, and each table's columns and row count
tables/LABEL.jsonl  a row a line, as a JSON array
photos/NAME
"""

import msgspec
from django.template.defaultfilters import pluralize

FORMAT = 1
MANIFEST = "manifest.json"


class Table(msgspec.Struct):
    columns: list[str]
    rows: int


class Manifest(msgspec.Struct):
    format: int
    migrations: list[tuple[str, str]]  # the last of each app
    tables: dict[str, Table]  # by model label

    def __str__(self) -> str:
        def counted(app: str, noun: str) -> str:
            rows = self.tables[f"{app}.{noun}"].rows
            return f"{rows:,} {noun}{pluralize(rows)}"

        members, recipes = counted("accounts", "member"), counted("recipes", "recipe")
        return f"{members}, {recipes} and {counted('recipes', 'review')}"


def member_name(label: str) -> str:
    return f"tables/{label}.jsonl"
