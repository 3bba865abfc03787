import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import fsync
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from django.apps import apps
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.db import connection, models, transaction
from django.db.migrations.loader import MigrationLoader

from palate.backups import FORMAT, MANIFEST, Manifest, Table, member_name
from recipes import bulk

# Sessions are as good as passwords, and the rest is recomputed.
LEFT_OUT = {
    "sessions.session",
    "usersessions.usersession",
    "recommender.modelversion",
    "insights.report",
    "insights.figure",
    "insights.theme",
}


def write(path: Path) -> Manifest:
    """The file appears only when it is whole, and only its owner can read it."""
    if path.exists() and path.stat().st_size and not _is_backup(path):
        raise CommandError(f"{path} exists and is not a backup, so it is left alone.")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        (draft := Path(folder, "draft")).touch(mode=0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                migrations = MigrationLoader(None).graph.leaf_nodes()
                manifest = Manifest(FORMAT, migrations, _tables(archive))
                _photos(archive)
                archive.writestr(MANIFEST, msgspec.json.encode(manifest))
            file.flush()
            fsync(file.fileno())
        draft.replace(path)
    return manifest


def _is_backup(path: Path) -> bool:
    with suppress(BadZipFile, KeyError, msgspec.DecodeError), ZipFile(path) as archive:
        return bool(msgspec.json.decode(archive.read(MANIFEST), type=Manifest))
    return False


def _tables(archive: ZipFile) -> dict[str, Table]:
    kept = [m for m in apps.get_models(True) if m._meta.label_lower not in LEFT_OUT]
    with _one_moment():
        return {model._meta.label_lower: _table(archive, model) for model in kept}


def _table(archive: ZipFile, model: type[models.Model]) -> Table:
    table = Table([field.attname for field in model._meta.concrete_fields], 0)
    rows = model._base_manager.order_by("pk").values_list(*table.columns).iterator(2000)
    encoder = msgspec.json.Encoder()
    with archive.open(member_name(model._meta.label_lower), "w", force_zip64=True) as file:
        for batch in bulk.batched(rows, 2000):
            file.write(encoder.encode_lines(batch))
            table.rows += len(batch)
    return table


def _photos(archive: ZipFile) -> None:
    """After the rows: a photo is stored before the row that names it."""
    with suppress(FileNotFoundError):
        for name in default_storage.listdir("photos")[1]:
            with (
                suppress(FileNotFoundError),  # deleted since it was listed
                default_storage.open(f"photos/{name}") as photo,
                archive.open(f"photos/{name}", "w") as file,
            ):
                shutil.copyfileobj(photo, file)


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every read inside sees the database as the first one did, and holds up no writer."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
        else:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock
            yield
            cursor.execute("COMMIT")
