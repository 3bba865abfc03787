"""Keeping what is known about each recipe's foods in step with the vocabulary."""

from collections import Counter
from pathlib import Path

from django.core.cache import cache
from django.db import transaction
from django.db.models import F

from jobs import queue
from jobs.models import Job
from jobs.running import report
from recipes import bulk, changes, content, marks, parsing, vocabulary
from recipes.importers.records import Amounts
from recipes.models import Catalogue, Recipe
from recipes.parsing.foods import Vocabulary
from recipes.parsing.lines import parse_line

BATCH = 500
SAMPLE = 20_000
RECOUNT_SECONDS = 120  # how long an edit may take to show among the unrecognised names
_EVIDENCE = (
    "title",
    "ingredients",
    "other_ingredients",
    "steps",
    "other_steps",
    "ingredient_headings",
    "step_headings",
    "ingredients_complete",
)


@transaction.atomic
def vocabulary_changed() -> None:
    Catalogue.objects.filter(pk=Catalogue.current().pk).update(vocabulary=F("vocabulary") + 1)
    queue.nudge(queue.enqueue("analyse"))


def follow_upgrade() -> None:
    """A new release may know an allergen that the last one missed in the stored recipes."""
    # Not only foods/: how words and units are read also decides what is found.
    files = sorted(Path(parsing.__file__).parent.rglob("*"))
    digest = content.digest(
        [each.read_bytes() for each in files if each.suffix in (".py", ".toml")]
    )
    with transaction.atomic():
        if Catalogue.current().shipped_foods != digest:
            Catalogue.objects.update(shipped_foods=digest)
            if Recipe.objects.exists():
                queue.enqueue("analyse")


def run(job: Job) -> str:
    foods, turns = vocabulary.current(), bulk.Turns()
    ids = list(Recipe.objects.order_by("pk").values_list("pk", flat=True))
    changed = 0
    for number, batch in enumerate(bulk.batched(ids, BATCH)):
        # Finding what differs takes the time, and needs no lock. An edit meanwhile is seen below.
        stale = list(_differing(batch, foods))
        with turns.take():
            report(job, number * BATCH / len(ids), "Analysing ingredients")
            list(
                Recipe.objects.select_for_update(no_key=True)
                .filter(pk__in=stale)
                .order_by("pk")
                .values("pk")
            )
            if fresh := _differing(stale, foods):
                bulk.update(Recipe, ["marks", "foods"], [(*row, pk) for pk, row in fresh.items()])
                changes.record(fresh)
        changed += len(fresh)
    return f"{changed:,} of {len(ids):,} recipes changed."


def _differing(ids: list[int], foods: Vocabulary) -> dict[int, tuple[str, str]]:
    found = {}
    for row in Recipe.objects.filter(pk__in=ids).values("pk", "marks", "foods", *_EVIDENCE):
        now = content.analysed(row, foods)
        if (now["marks"], now["foods"]) != (row["marks"], row["foods"]):
            found[row["pk"]] = bulk.as_json(now["marks"]), bulk.as_json(now["foods"])
    return found


def unrecognised(limit: int) -> list[tuple[str, int]]:
    """The commonest ingredient names that the vocabulary lacks, among the newest recipes."""
    catalogue = Catalogue.current()
    newest = Recipe.objects.filter(listed=True).values_list("pk", flat=True).last()
    key = f"unrecognised:{catalogue.identity}:{catalogue.vocabulary}:{newest}:{limit}"
    return cache.get_or_set(key, lambda: _unrecognised(limit), RECOUNT_SECONDS) or []


def _unrecognised(limit: int) -> list[tuple[str, int]]:
    foods, names = vocabulary.current(), Counter[str]()
    newest = Recipe.objects.filter(listed=True).order_by("-pk")[:SAMPLE]
    # SQLite cannot look inside a JSON list, but both databases can search its text.
    unknown = Recipe.objects.filter(pk__in=newest, marks__icontains=f'"{marks.UNKNOWN}"')
    lists = unknown.order_by("-pk").values_list("ingredients", "amounts")
    lines = Counter((line, amounts) for ingredients, amounts in lists for line in ingredients)
    for (line, amounts), count in lines.items():
        if not foods.read(line).known:
            names[parse_line(line, amounts=amounts != Amounts.NONE).food or line] += count
    return names.most_common(limit)
