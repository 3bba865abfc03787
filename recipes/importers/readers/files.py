"""One file of an upload, as a stream of bytes or text that stays within the limits."""

import gzip
import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from recipes.importers.readers import limits
from recipes.importers.records import UnusableFile

UNDECODED = re.compile("[\udc80-\udcff]")
_CHUNK = 1 << 16
_NOT_ASCII = bytes(range(128, 256))
_DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError)


class Stream(io.RawIOBase):
    """A file's bytes, with the share of them read so far."""

    def __init__(self, file: "File") -> None:
        self._file = file
        self._stored = file.open_stored()
        self._source = gzip.GzipFile(fileobj=self._stored, mode="rb") if file.gzipped else None
        self._count = 0
        self.progress = 0.0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with damage_reported(self._file.name):
            chunk = (self._source or self._stored).read(len(buffer))
        buffer[: len(chunk)] = chunk
        self._count += len(chunk)
        position = self._stored.tell()
        check_unpacked(self._file.name, self._count, position)
        self.progress = min(1.0, position / max(1, self._file.size))
        return len(chunk)

    def close(self) -> None:
        if hasattr(self, "_stored"):
            self._stored.close()
        super().close()


@dataclass(frozen=True)
class File:
    name: str
    size: int  # as stored, so before gunzipping
    open_stored: Callable[[], IO[bytes]]
    gzipped: bool = False
    path: Path | None = None  # set for a workbook or Parquet file, whose readers need to seek

    def read(self, count: int) -> bytes:
        with io.BufferedReader(Stream(self)) as stream:
            return stream.read(count)

    def check_packing(self) -> None:
        """Only unpacking a gzip tells its size and whether it is whole. Rows take far longer."""
        if self.gzipped:
            with Stream(self) as stream:
                while stream.read(limits.MB):
                    pass

    @contextmanager
    def text(self) -> Iterator[tuple[io.TextIOWrapper, Stream]]:
        """Unicode, or what Excel saves as plain "CSV". `UNDECODED` finds stray bytes later on."""
        if len(start := self.read(limits.MB)) == limits.MB:
            start = start.rstrip(_NOT_ASCII)  # it may end inside a character
        encoding: str = json.detect_encoding(start)
        if encoding == "utf-8":  # which is all that it says of a file without a byte order mark
            from ftfy import guess_bytes  # slow to import, and web processes seldom need it

            encoding = guess_bytes(start)[1].removesuffix("-variants")
        buffered = io.BufferedReader(stream := Stream(self), _CHUNK)
        with io.TextIOWrapper(buffered, encoding, "surrogateescape", newline="") as text:
            try:
                yield text, stream
            except UnicodeError:
                raise UnusableFile(f"{self.name} is cut off or damaged.") from None


def check_unpacked(name: str, size: int, packed_size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        raise UnusableFile(f"{name} unpacks to over {limits.UNPACKED_BYTES // limits.MB:,} MB.")
    if size > max(limits.ROW_BYTES, packed_size * limits.COMPRESSION_RATIO):
        raise UnusableFile(f"{name} unpacks to over {limits.COMPRESSION_RATIO} times its size.")


@contextmanager
def damage_reported(name: str) -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, NotImplementedError, OSError, UnicodeError):
        raise UnusableFile(f"{name} is cut off or damaged, so it cannot be unpacked.") from None
