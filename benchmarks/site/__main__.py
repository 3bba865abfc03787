"""Time a site's commands, jobs, pages and API routes, beside a bare DRF view in the same run.

    python -m benchmarks.site [--sizes 5000 52000 522000] [--postgres URL --redis URL]
    python -m benchmarks.site --site DATA_DIR

The first makes a site of each size from data of its own, on SQLite or else in new databases on the
PostgreSQL server. The second adds members and their ratings to the site given: give it a copy.
Growth is the largest size over the one before; for requests, in milliseconds.
"""

import argparse
import json
import os
import tempfile
from pathlib import Path

import django

scratch = tempfile.TemporaryDirectory()
os.environ["PALATE_DATA_DIR"] = scratch.name
os.environ |= {"DJANGO_SETTINGS_MODULE": "benchmarks.site.settings", "PYTHONPATH": str(Path.cwd())}
django.setup()

# ruff: noqa: E402
from benchmarks.site import building, trials


def generated(size: int) -> dict[str, float]:
    name = f"palate_benchmark_{size}"
    folder = options.keep / ("postgres" if options.postgres else "sqlite") / name
    environment = os.environ | {
        "PALATE_DATA_DIR": str(folder / "site"),
        "DATABASE_URL": options.postgres and f"{options.postgres}/{name}",
        "REDIS_URL": options.redis,
    }
    if not (record := folder / "commands.json").exists():
        folder.mkdir(parents=True)
        if options.postgres:
            building.create_database(options.postgres, name)
        record.write_text(json.dumps(building.commands(folder, size, options.seed, environment)))
    soak = options.soak if size == max(options.sizes) else 0
    return json.loads(record.read_text()) | requests(environment, soak)


def requests(environment: dict[str, str], soak: int) -> dict[str, float]:
    return trials.run(environment, options.seed, options.rounds, soak) if options.rounds else {}


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("--sizes", type=int, nargs="+", default=[5000, 52_000, 522_000])
parser.add_argument("--site", help="the data folder of a trained site")
parser.add_argument("--postgres", default="", help="a server's address, without a database")
parser.add_argument("--redis", default="")
parser.add_argument("--keep", type=Path, default=scratch.name, help="keep and reuse sites here")
parser.add_argument("--rounds", type=int, default=100, help="requests of each kind; 0 for none")
parser.add_argument("--soak", type=int, default=0, help="seconds of mixed load on the largest site")
parser.add_argument("--seed", type=int, default=1)
options = parser.parse_args()

if options.site:
    results = {"site": requests(os.environ | {"PALATE_DATA_DIR": options.site}, options.soak)}
else:
    results = {f"{size:,}": generated(size) for size in options.sizes}
print(f"{'':56}", *(f"{heading:>9}" for heading in results), "   growth" * (len(results) > 1))
for label in list(results.values())[-1]:
    row = [figures.get(label, float("nan")) for figures in results.values()]
    units = [each["floor p95, ms"] if "floors" in label else 1 for each in results.values()]
    growth = [row[-1] * units[-1] / (row[-2] * units[-2])] if len(row) > 1 and row[-2] else []
    print(f"{label:56}", *(f"{figure:9.1f}" for figure in row + growth))
