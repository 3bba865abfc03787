"""The files inside an upload, however it is packed."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from recipes.importers.readers import limits
from recipes.importers.readers.files import File, Stream, check_unpacked, damage_reported
from recipes.importers.records import UnusableFile
from recipes.parsing.text import clean_line


@contextmanager
def unpacked(path: Path, name: str) -> Iterator[list[File]]:
    """The file itself, or every file within it, without a Mac's or Windows' clutter."""
    try:
        path.open("rb").close()
    except OSError as error:
        raise UnusableFile(f"{name} cannot be opened: {error.strerror}.") from None
    if path.stat().st_size > limits.FILE_BYTES:
        raise UnusableFile(f"{name} is larger than {limits.FILE_BYTES // limits.MB:,} MB.")
    with ExitStack() as stack:
        yield list(_Unpacker(name, stack).unpack(_on_disk(name, path), depth=0))


def _on_disk(name: str, path: Path) -> File:
    return File(name, path.stat().st_size, lambda: path.open("rb"), path=path)


class _Unpacker:
    """Counts what one upload unpacks to, and owns the scratch files."""

    def __init__(self, name: str, stack: ExitStack) -> None:
        self._name = name
        self._stack = stack
        self._scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="palate-")))
        self._copies = self._members = self._bytes = 0

    def unpack(self, file: File, depth: int) -> Iterator[File]:
        try:
            magic = file.read(4)
        except UnusableFile:
            magic = b""  # reading it again will report it, without losing the other members
        if magic.startswith((b"\x1f\x8b", b"PK\3\4", b"PK\5\6")) and depth > limits.ARCHIVE_DEPTH:
            raise UnusableFile(
                f"{self._name} has archives nested over {limits.ARCHIVE_DEPTH} deep."
            )
        if magic.startswith(b"\x1f\x8b"):
            packed = self._copy(file) if file.gzipped else file
            yield from self.unpack(replace(packed, gzipped=True, path=None), depth + 1)
        elif magic in (b"PK\3\4", b"PK\5\6"):
            yield from self._unzip(file if file.path else self._copy(file), depth)
        elif magic == b"PAR1":
            yield file if file.path else self._copy(file)
        else:
            yield replace(file, path=None)

    def _unzip(self, file: File, depth: int) -> Iterator[File]:
        with damage_reported(file.name):
            archive = self._stack.enter_context(zipfile.ZipFile(str(file.path)))
        members = [info for info in archive.infolist() if not _is_clutter(info)]
        self._check(file, members)
        if "xl/workbook.xml" in archive.namelist():
            yield file
            return
        for info in sorted(members, key=lambda info: info.filename):
            name = clean_line(_member_name(info))[-limits.NAME :]
            opener = partial(_open_member, archive, info, name)
            member = File(f"{file.name}/{name}" if depth else name, info.file_size, opener)
            # Tandoor packs each recipe in a zip of its own: too many to keep open.
            yield from self.unpack(self._copy(member) if depth else member, depth + 1)
        if depth:
            archive.close()

    def _check(self, file: File, members: list[zipfile.ZipInfo]) -> None:
        size = sum(info.file_size for info in members)
        self._members += len(members)
        self._bytes += size
        check_unpacked(self._name, size, file.size)
        check_unpacked(self._name, self._bytes, self._bytes)
        if self._members > limits.ARCHIVE_MEMBERS:
            raise UnusableFile(f"{self._name} holds more than {limits.ARCHIVE_MEMBERS:,} files.")
        if any(info.flag_bits & 1 for info in members):
            raise UnusableFile(f"{file.name} is protected by a password; unpack it first.")

    def _copy(self, file: File) -> File:
        self._copies += 1
        path = self._scratch / str(self._copies)
        with Stream(file) as source, path.open("wb") as target:
            shutil.copyfileobj(source, target)
        self._bytes += path.stat().st_size * file.gzipped
        check_unpacked(self._name, self._bytes, self._bytes)
        return _on_disk(file.name, path)


def _open_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo, name: str) -> IO[bytes]:
    # Python unpacks the other methods without a bound on memory.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnusableFile(f"{name} is packed by an unusual zip method; unpack it first.")
    with damage_reported(name):
        return archive.open(info)


def _member_name(info: zipfile.ZipInfo) -> str:
    return info.filename.replace("\\", "/")


def _is_clutter(info: zipfile.ZipInfo) -> bool:
    *folders, name = _member_name(info).split("/")
    hidden = name.startswith((".", "~$")) or name.lower() in ("", "thumbs.db", "desktop.ini")
    return hidden or "__MACOSX" in folders
