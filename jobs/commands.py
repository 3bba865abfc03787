import os
import sys
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


class SiteCommand(BaseCommand):
    """A command that needs the database, and says so in a sentence when it cannot have it."""

    requires_system_checks: list[str] = []  # they import every view
    needs_migrations = True
    niceness = 10  # members come first

    def run_from_argv(self, argv: list[str]) -> None:
        os.nice(self.niceness)  # in `execute`, it would slow whoever uses `call_command`
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.needs_migrations and _behind():
                raise CommandError("The database is not up to date: run `palate migrate` first.")
            return super().execute(*args, **options)
        except BrokenPipeError:  # as in `palate export_data | head`
            sys.exit(1)


def _behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
