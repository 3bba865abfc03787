import signal
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from jobs.commands import SiteCommand
from jobs.running import attempt


class Command(SiteCommand):
    help = "Run one queued job. Workers call this."
    needs_migrations = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("job", type=int)

    def handle(self, *args: Any, job: int, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            attempt(job)
