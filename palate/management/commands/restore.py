from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from filelock import FileLock, Timeout

from jobs.commands import SiteCommand
from palate.backups import restoring


class Command(SiteCommand):
    help = "Make this site the one in a backup, on either database."
    needs_migrations = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="replace the site that is here"
        )

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        try:
            with FileLock(settings.SERVE_LOCK, timeout=0):
                manifest = restoring.restore(file, overwrite=overwrite)
        except Timeout:
            raise CommandError("The site is running: stop it first.") from None
        except OSError as error:
            raise CommandError(f"{error.filename or file}: {error.strerror}.") from error
        self.stdout.write(f"Restored {manifest}. Search and models are rebuilt when the site runs.")
