"""What is asked of a running site: each request alone, then crowds, then reads beside jobs."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.site import generating, serving
from benchmarks.site.building import PALATE, UNDO

READS = ("list", "search", "detail", "similar", "feed, 20")
MIX = (*READS, "rating", "page: home", "page: recipe", "page: search", "pantry")
IMPORTED = 20_000  # recipes


def run(environment: dict[str, str], seed: int, rounds: int, soak: int) -> dict[str, float]:
    script = [sys.executable, "-m", "benchmarks.site.cast"]
    cast = json.loads(subprocess.check_output(script, env=environment))
    with serving.running(environment) as (server, start):
        serving.settle(server)
        client = serving.Client(cast, seed)
        client.add_other_routes(cast["routes"])
        p95s = client.p95s(rounds)
        figures = {"floor p95, ms": p95s["floor"]}
        figures |= {f"{name}, floors": p95 / p95s["floor"] for name, p95 in p95s.items()}
        figures["start to first answer, s"] = start
        serving.settle(server)
        figures["lists a second, 8 clients"] = serving.crowd(cast, ("list",), 10)
        figures["web process, MB"] = serving.private_megabytes(server)
        for part in range(1, 6) if soak else ():
            figures[f"soak {part}/5, requests a second"] = serving.crowd(cast, MIX, soak / 5)
            figures[f"soak {part}/5, web process, MB"] = serving.private_megabytes(server)
        serving.settle(server)
        figures |= _beside_jobs(serving.Client(cast, seed + 1), environment, seed)
    subprocess.check_call([*PALATE, *UNDO], env=environment)  # a kept site stays its size
    return figures


def _beside_jobs(client: serving.Client, environment: dict[str, str], seed: int) -> dict:
    idle = np.percentile(client.repeat(READS, serving.lasting(8)), 95)

    def slowing(*words: str) -> float:
        with subprocess.Popen([*PALATE, *words], env=environment, stdout=sys.stderr) as job:
            times = client.repeat(READS, lambda: job.poll() is None)
        if job.returncode:
            sys.exit(f"{words[0]} failed.")
        return np.percentile(times, 95) / idle

    with tempfile.TemporaryDirectory() as folder:
        files = map(str, generating.write(Path(folder), IMPORTED, seed + 1))
        return {
            "reads while training, over idle": slowing("train"),
            "reads while importing, over idle": slowing("import_data", *files, "--source", folder),
        }
