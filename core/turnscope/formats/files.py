"""Reading text as editors save it, and writing without half-written files."""

import codecs
import shutil
from pathlib import Path

from turnscope.trajectory.base import TurnscopeError

_LARGEST = 20_000_000
_ENCODINGS = ((codecs.BOM_UTF8, "utf-8-sig"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
    except OSError as error:
        raise TurnscopeError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > _LARGEST:
        raise TurnscopeError(f"{path} is larger than {_LARGEST // 1_000_000} MB, which is too large to read.")
    encoding = next((name for mark, name in _ENCODINGS if data.startswith(mark)), "utf-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise TurnscopeError(f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None
    if "\0" in text:
        raise TurnscopeError(f"{path} is not UTF-8 text. Save the file as UTF-8.")
    return text if "\n" in text else text.replace("\r", "\n")


def write_file(path: Path, data: bytes) -> None:
    """All or nothing: a full disk must not leave half a file."""
    path = path.resolve()
    partial = path.with_name(f".{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(data)
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    except OSError as error:
        raise TurnscopeError(f"Cannot write {path}: {error.strerror}.") from error
