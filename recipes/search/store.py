"""The index on disk: a folder of tantivy's files, and a note of how far it has got."""

import json
import shutil
import struct
import uuid
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec
from django.conf import settings
from filelock import FileLock
from tantivy import Index

from recipes.models import Catalogue
from recipes.search.documents import FORMAT, SCHEMA, STORED_BY


class State(msgspec.Struct, frozen=True):
    format: int
    identity: uuid.UUID  # of the database
    folder: str  # new for each build, so that the readers of an old one are not disturbed
    revision: int  # every change up to this one is in the index, or will be met by the scan
    scanned: int | None  # the last id that a build has reached, or None when it is done

    def fits(self, catalogue: Catalogue) -> bool:
        same = (self.format, self.identity) == (FORMAT, catalogue.identity)
        return same and self.revision <= catalogue.revision

    def has(self, revision: int) -> bool:
        return self.scanned is None and self.revision >= revision


def _path(name: str) -> Path:
    return Path(settings.INDEX_DIR, name)


def lock(name: str) -> FileLock:
    # Beside the folder: inside it, deleting the index would let a second writer in.
    return FileLock(f"{settings.INDEX_DIR}-{name}.lock", thread_local=False)


def load() -> tuple[State | None, Catalogue]:
    """The index's state if it is of any use, and the database's."""
    # In this order: read the other way round, a busy index could seem ahead of the database.
    try:
        state = msgspec.json.decode(_path("state.json").read_bytes(), type=State)
    except (FileNotFoundError, ValueError, msgspec.DecodeError):
        state = None
    catalogue = Catalogue.current()
    return (state if state and state.fits(catalogue) else None), catalogue


def save(state: State) -> None:
    draft = _path("state.draft")
    draft.write_bytes(msgspec.json.encode(state))
    draft.replace(_path("state.json"))


def create(catalogue: Catalogue) -> State:
    """An empty index in place of any other. Only for the holder of the writer's lock."""
    _path("state.json").unlink(missing_ok=True)
    for old in _path("").glob("build-*"):
        shutil.rmtree(old, ignore_errors=True)
    folder = _path(f"build-{uuid.uuid4().hex}")
    folder.mkdir(parents=True)
    Index(SCHEMA, str(folder), sort_by_field=STORED_BY)
    return State(FORMAT, catalogue.identity, folder.name, catalogue.revision, scanned=0)


def open_index(folder: str) -> Index:
    index = Index.open(str(_path(folder)))
    index.config_reader("manual")  # or each would keep a thread that watches the folder
    return index


def may_be_damage(error: BaseException) -> bool:
    """Tantivy raises ValueError, or panics with a class that cannot be imported."""
    return type(error) is ValueError or type(error).__name__ == "PanicException"


def discard_if_damaged(state: State) -> bool:
    """Asked after any failure, since a full disk or a bad query must not cost a rebuild."""
    try:
        open_index(state.folder)
        sound = all(map(_matches_checksum, _segment_files(_path(state.folder))))
    except (OSError, ValueError, KeyError, struct.error):
        sound = False
    if not sound and (latest := load()[0]) and latest.folder == state.folder:
        _path("state.json").unlink(missing_ok=True)
    return not sound


def _segment_files(folder: Path) -> list[Path]:
    """Those that are committed: a writer may be half way through others."""
    segments = json.loads((folder / "meta.json").read_bytes())["segments"]
    names = [segment["segment_id"].replace("-", "") for segment in segments]
    return [path for name in names for path in folder.glob(f"{name}.*") if path.suffix != ".del"]


def _matches_checksum(path: Path) -> bool:
    """Tantivy ends each file with a CRC, which its Python binding has no call to check."""
    with suppress(FileNotFoundError):  # merged away since it was listed
        data = memoryview(path.read_bytes())
        end = -8 - struct.unpack("<I", data[-8:-4])[0]
        return zlib.crc32(data[:end]) == json.loads(bytes(data[end:-8]))["crc"]
    return True
