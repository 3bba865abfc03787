"""Names, ingredients and steps that a source keeps as lists and objects rather than as text."""

from collections.abc import Iterator, Sequence

from recipes.importers.readers import cells
from recipes.importers.readers.dataset import as_fields
from recipes.parsing.sections import Heading


def names(value: object) -> Iterator[str]:
    """Any property may be text, a thing with a name, or a list of either."""
    for entry in value if isinstance(value, list) else [value]:
        if isinstance(entry, dict):
            entry = cells.first(as_fields(entry), ("name", "@value", "value"))
        if content := cells.text(entry):
            yield content


def ingredient_entries(entries: Sequence[object]) -> Iterator[str]:
    """Lines, from text, from objects with an amount and a food, and from named groups of them."""
    for entry in entries:
        if not isinstance(entry, dict):
            yield cells.text(entry)
            continue
        fields = as_fields(entry)
        if group := cells.first(fields, ("ingredients", "items", "itemlistelement")):
            yield Heading(cells.text(cells.first(fields, ("name", "title", "heading", "group"))))
            yield from ingredient_entries(cells.entries(group))
        elif line := cells.first(fields, ("text", "original", "originaltext", "raw", "line")):
            yield cells.text(line)
        elif food := cells.first(fields, ("food", "name", "ingredient", "item")):
            yield ingredient_line(
                cells.first(fields, ("quantity", "amount", "qty", "value")),
                cells.first(fields, ("unit", "unittext", "measure")),
                food,
                cells.first(fields, ("note", "notes", "preparation")),
            )
        elif fields:  # leaving it out could hide an allergen
            raise ValueError("An ingredient has neither a text nor a name.")


def ingredient_line(amount: object, unit: object, food: object, note: object) -> str:
    """A line for a source that keeps its parts apart."""
    count = f"{amount:.6g}" if isinstance(amount, float) and amount else amount or None
    line = " ".join(name for part in (count, unit, food) for name in names(part))
    return (", " if any(names(food)) else " ").join(filter(None, (line, cells.text(note))))


def step_entries(entries: Sequence[object]) -> Iterator[str]:
    """Steps and headings, from text, HowToStep and HowToSection."""
    for entry in entries:
        if isinstance(entry, list):
            yield from step_entries(entry)
        elif not isinstance(entry, dict):
            yield cells.text(entry)
        elif parts := cells.first(fields := as_fields(entry), ("itemlistelement", "steps")):
            if fields.get("@type") != "HowToStep":
                yield Heading(cells.text(cells.first(fields, ("name", "title"))))
            yield from step_entries(cells.entries(parts))
        elif fields.get("@type") != "HowToSection" or "text" in fields:
            keys = ("text", "instruction", "description", "name", "step")
            yield cells.text(cells.first(fields, keys))
