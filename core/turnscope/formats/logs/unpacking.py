"""Getting at a log's bytes as people have them: compressed, zipped, or saved by an editor. With limits."""

import codecs
import io
import struct
import sys
import zipfile
import zlib
from typing import Any

from turnscope.trajectory.base import TurnscopeError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

LARGEST = 1_000_000_000
_MOST_GROWTH, _ALWAYS_ALLOWED = 500, 50_000_000
_CHUNK = 1 << 22
_GZIP, _ZSTD, _ZIP_ZSTD = b"\x1f\x8b", b"\x28\xb5\x2f\xfd", 93
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def room_for(packed: int) -> int:
    return min(LARGEST, max(_ALWAYS_ALLOWED, packed * _MOST_GROWTH))


def decompressed(data: bytes, room: int | None = None) -> tuple[bytes, bool]:
    """Unchanged if it is not compressed. Also says whether it was whole."""
    room, is_whole = room_for(len(data)) if room is None else room, True
    for _ in range(2):  # A download may be compressed once more.
        if not data.startswith((_GZIP, _ZSTD)):
            break
        out, rest = bytearray(), data
        while rest.startswith((_GZIP, _ZSTD)):
            unpacker: Any = zlib.decompressobj(31) if rest.startswith(_GZIP) else zstd.ZstdDecompressor()
            try:
                while not unpacker.eof and (chunk := unpacker.decompress(rest, _CHUNK)):
                    out += chunk
                    rest = getattr(unpacker, "unconsumed_tail", b"")
                    if len(out) > room:
                        raise _too_large(room)
            except (zlib.error, zstd.ZstdError):
                if not out:
                    raise TurnscopeError("its compression is damaged") from None
            is_whole, rest = is_whole and unpacker.eof, unpacker.unused_data if unpacker.eof else b""
        data = bytes(out)
    return data, is_whole


def as_utf8(data: bytes) -> bytes:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and len(start := data[:4]) == 4 and start.count(0) == 2:  # UTF-16 with no mark.
        encoding = "utf-16-be" if start[0::2] == b"\0\0" else "utf-16-le" if start[1::2] == b"\0\0" else None
    return data.decode(encoding, "replace").encode() if encoding else data.removeprefix(codecs.BOM_UTF8)


class Archive:
    """A zip file in memory. Nothing is ever extracted to disk."""

    def __init__(self, data: bytes) -> None:
        self._data, self._room = data, room_for(len(data))
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
            raise TurnscopeError(f"it is a zip file that is cut short or damaged ({error})") from None
        self.names = list(dict.fromkeys(name for name in self._zip.namelist() if not name.endswith("/")))

    def read(self, name: str) -> bytes:
        member = self._zip.getinfo(name)
        if member.file_size > self._room:
            raise _too_large(room_for(len(self._data)))
        try:
            if member.compress_type == _ZIP_ZSTD:  # zipfile reads this method only from Python 3.14.
                start = (
                    member.header_offset + 30 + sum(struct.unpack_from("<HH", self._data, member.header_offset + 26))
                )
                data = decompressed(self._data[start : start + member.compress_size], self._room)[0]
                if zlib.crc32(data) != member.CRC:
                    raise zipfile.BadZipFile("its checksum is wrong")
            else:
                data = self._zip.read(member)
        except (zipfile.BadZipFile, zlib.error, struct.error, RuntimeError, EOFError, OSError, ValueError) as error:
            raise TurnscopeError(f"its member {name} cannot be read ({error})") from None
        self._room -= len(data)
        return data


def _too_large(room: int) -> TurnscopeError:
    return TurnscopeError(f"it unpacks to more than {room // 1_000_000:,} MB, which is over the limit for its size")
