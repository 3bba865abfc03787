from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from jobs.commands import SiteCommand
from palate.backups import writing


class Command(SiteCommand):
    help = "Write everything that cannot be recomputed to one file. The site may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            manifest = writing.write(file)
        except OSError as error:
            raise CommandError(f"{file} cannot be written: {error.strerror}.") from error
        self.stdout.write(f"Saved {manifest} in {file}.")
