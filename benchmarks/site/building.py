"""Making a site with its own commands, and timing each."""

import json
import sys
from pathlib import Path

import psycopg

from benchmarks.importing import measure
from benchmarks.site import generating

PALATE = [sys.executable, "-m", "palate"]
COMPARISONS = ("feed", "ratings", "similar", "cuisine", "quick")
# The admin starts these two jobs from a page.
_JOB = "from jobs import queue, terminal; terminal.run_to_end(queue.enqueue({}))"
UNDO = ["shell", "-v0", "-c", _JOB.format("'undo', import_id=Import.objects.latest('pk').pk")]


def create_database(server: str, name: str) -> None:
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")


def commands(folder: Path, size: int, seed: int, environment: dict[str, str]) -> dict[str, float]:
    recipes, ratings, later = map(str, generating.write(folder, size, seed))
    (reviewers := folder / "reviewers.txt").write_text("\n".join(map(str, range(200))))
    dishes = [{"id": n, "ingredients": foods} for n, foods in enumerate(generating.dishes(10_000))]
    (untagged := folder / "dishes.json").write_text(json.dumps(dishes))
    backup = str(folder / "backup.zip")
    elsewhere = {"PALATE_DATA_DIR": str(folder / "restored"), "DATABASE_URL": ""}
    steps = {
        "migrate": ["migrate", "--verbosity=0"],
        "import": ["import_data", recipes, ratings],
        "train": ["train"],
        "import a day": ["import_data", later],
        "undo that": UNDO,
        "import it again": ["import_data", later],
        "analyse": ["shell", "-v0", "-c", _JOB.format("'analyse'")],
        "retrain": ["train"],
        "recommend for 200": ["recommend", "--reviewers", str(reviewers)],
        "tag 10,000": ["tag_cuisine", str(untagged)],
        "insights": ["insights"],
        **{f"evaluate {kind}": ["evaluate", kind] for kind in COMPARISONS},
        "export": ["export_data"],
        "backup": ["backup", backup],
        "restore to SQLite": ["restore", backup],
    }
    figures = {}
    for name, words in steps.items():
        cost = measure([*PALATE, *words], environment | (elsewhere if "restore" in words else {}))
        print(f"{size:,}: {name:18} {cost}", file=sys.stderr)
        figures |= {f"{name}, s": cost.wall, f"{name}, CPU s": cost.cpu}
        figures[f"{name}, MB"] = cost.memory / 1e6
    return figures
