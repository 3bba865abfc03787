import re
import uuid
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec
from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from accounts.models import Member
from jobs import queue
from jobs.models import Job
from palate.backups import FORMAT, MANIFEST, Manifest, Table, member_name
from recipes import bulk
from recipes.models import Catalogue, Recipe

_PHOTO = re.compile(r"photos/[\w-]+\.webp")
_DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, ValueError, msgspec.DecodeError)
_AS_THEY_ARE = (models.CharField, models.TextField, models.IntegerField, models.FloatField)


def restore(path: Path, *, overwrite: bool) -> Manifest:
    """The database changes in one transaction, so a failure leaves the site as it was."""
    try:
        with ZipFile(path) as archive:
            manifest = _checked(archive)
            if not overwrite and _in_use():
                raise CommandError(
                    "This site has members or recipes: give --overwrite to replace them."
                )
            _photos(archive)
            with connection.constraint_checks_disabled(), transaction.atomic():
                _tables(archive, manifest)
    except _DAMAGE as error:
        raise CommandError(f"{path} is damaged, or is not a Palate backup: {error}") from error
    except (DatabaseError, ValidationError) as error:
        cause = str(error).splitlines()[0]
        raise CommandError(f"The database did not take {path}: {cause}") from error

    call_command("migrate", verbosity=0, skip_checks=True)
    Catalogue.objects.update(identity=uuid.uuid4())  # so that indexes and apps start afresh
    Job.objects.filter(status=Job.Status.RUNNING).update(status=Job.Status.QUEUED)
    bulk.refresh_statistics()
    queue.enqueue("train")
    return manifest


def _checked(archive: ZipFile) -> Manifest:
    manifest = msgspec.json.decode(archive.read(MANIFEST), type=Manifest)
    known = MigrationLoader(None).graph.nodes
    if manifest.format > FORMAT or any(each not in known for each in manifest.migrations):
        raise CommandError("The backup is from a newer Palate: upgrade this one first.")
    if damaged := archive.testzip():
        raise BadZipFile(f"{damaged} fails its checksum")
    for label in manifest.tables:
        archive.getinfo(member_name(label))
    return manifest


def _in_use() -> bool:
    present = connection.introspection.table_names()
    return any(m._meta.db_table in present and m.objects.exists() for m in (Member, Recipe))


def _photos(archive: ZipFile) -> None:
    for name in filter(_PHOTO.fullmatch, archive.namelist()):
        if not default_storage.exists(name):
            default_storage.save(name, ContentFile(archive.read(name)))


def _tables(archive: ZipFile, manifest: Manifest) -> None:
    """Builds the schema as it was when the backup was made, so an older release's fits."""
    ours = {model._meta.db_table for model in apps.get_models(True)}
    ours.add("django_migrations")
    with connection.schema_editor() as editor:
        for name in ours & set(connection.introspection.table_names()):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(name)})
    then = MigrationExecutor(connection).migrate(list(manifest.migrations)).apps
    by_label = {model._meta.label_lower: model for model in then.get_models(True)}
    for label, table in manifest.tables.items():
        _load(archive, by_label[label], table)
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(by_label.values())):
            cursor.execute(statement)


def _load(archive: ZipFile, model: type[models.Model], table: Table) -> None:
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_name[name] for name in table.columns]
    converters = [(i, convert) for i, field in enumerate(fields) if (convert := _converter(field))]
    count = 0
    with archive.open(member_name(model._meta.label_lower)) as file:
        for lines in bulk.batched(file, 2000):
            rows = [msgspec.json.decode(line) for line in lines]
            for row in rows:
                for index, convert in converters:
                    row[index] = None if row[index] is None else convert(row[index])
            bulk.insert(model, [str(field.column) for field in fields], rows)
            count += len(rows)
    if count != table.rows:
        raise ValueError(f"{model._meta.label} has {count} of its {table.rows} rows")


def _converter(field: "models.Field[Any, Any]") -> Callable[[Any], Any] | None:
    """From a JSON value to what this database takes."""
    if isinstance(field, models.JSONField):
        return bulk.as_json
    if isinstance(field, _AS_THEY_ARE) or field.is_relation:
        return None
    database = transaction.get_connection()  # the proxy is too slow to ask for every value
    return lambda value: field.get_db_prep_save(field.to_python(value), database)
