"""A version's arrays on disk: written once, then memory-mapped by every process."""

import json
import shutil
import zlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from os import fsync
from pathlib import Path
from uuid import UUID

import numpy as np
from django.conf import settings

from recommender import sharing
from recommender.core.data import Arrays

Parts = Mapping[str, Arrays]  # "feed", "cuisine" and "quick"

FORMAT = 2  # raise it when arrays change meaning, and sites train afresh
MANIFEST = "manifest.json"


class Unusable(Exception):
    """The snapshot is missing, damaged, or from another version of Palate."""


def write(name: UUID, parts: Parts) -> None:
    """Nothing reads a snapshot until a version names it, so a half-written one is harmless."""
    folder = _folder(name)
    folder.mkdir(parents=True)
    sums: dict[str, dict[str, int]] = {part: {} for part in parts}
    for part, arrays in parts.items():
        for key, array in arrays.items():
            with (path := folder / f"{part}.{key}.npy").open("wb") as file:
                np.save(file, array, allow_pickle=False)
                file.flush()
                fsync(file.fileno())
            sums[part][key] = _checksum(path)
    (folder / MANIFEST).write_text(json.dumps({"format": FORMAT, "checksums": sums}))
    if settings.SHARED_STORAGE:
        sharing.upload(folder)


def read(name: UUID) -> Parts:
    folder = _folder(name)
    if settings.SHARED_STORAGE:
        with suppress(Unusable):
            return _read(folder)
        shutil.rmtree(folder, ignore_errors=True)
        try:
            sharing.download(folder)
        except Exception as error:  # a storage backend has errors of its own
            raise Unusable(f"The snapshot {folder.name} cannot be fetched: {error}") from error
    return _read(folder)


def _read(folder: Path) -> Parts:
    try:
        manifest = json.loads((folder / MANIFEST).read_text())
        if manifest["format"] != FORMAT:
            raise ValueError("it has another format")
        return {
            part: {key: _mapped(folder / f"{part}.{key}.npy", sum) for key, sum in sums.items()}
            for part, sums in manifest["checksums"].items()
        }
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise Unusable(f"The snapshot {folder.name} cannot be used: {error}") from error


def keep_only(names: Collection[UUID]) -> None:
    """A process that has mapped a deleted snapshot can go on reading it."""
    for folder in set(settings.SNAPSHOT_DIR.glob("*")) - set(map(_folder, names)):
        shutil.rmtree(folder, ignore_errors=True)
    if settings.SHARED_STORAGE:
        sharing.keep_only([name.hex for name in names])


def _folder(name: UUID) -> Path:
    return settings.SNAPSHOT_DIR / name.hex


def _mapped(path: Path, checksum: int) -> np.ndarray:
    if _checksum(path) != checksum:
        raise ValueError(f"{path.name} is damaged")
    return np.asarray(np.load(path, mmap_mode="r"))


def _checksum(path: Path) -> int:
    return zlib.crc32(np.memmap(path, mode="r").data)
