"""Cutting a request body into pieces that later requests will repeat.

Each element of a top-level array, such as one message, is a piece, with the comma before it.
What lies between arrays is glue. The pieces join to the exact body, and the glue alone joins to
valid JSON with empty arrays.
"""

import json
import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

_DECODER = json.JSONDecoder()
_OPEN = re.compile(r"\s*\{")
_NAME = re.compile(r'\s*,?\s*"(\w+)"\s*:\s*', re.ASCII)
_CLOSE = re.compile(r"\s*\}\s*\Z")
_ARRAY_END = re.compile(r"\s*\]")
_SEPARATOR = re.compile(r"\s*,?\s*")


class Piece(NamedTuple):
    field: str | None
    """The array that it is an element of, or None for glue."""
    data: bytes


def split(body: bytes) -> list[Piece]:
    (splitter := Splitter()).take(body)
    return splitter.pieces


class Splitter:
    """Cuts one request after another, and parses little but what each adds to the last."""

    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self.starts = [0]
        """Of each piece, and of what would follow the last."""
        self._body = memoryview(b"")

    def take(self, body: bytes) -> int:
        """Returns how many pieces at its start are those of the last body. They end with an array's element."""
        kept = self._shared_with(body)
        try:
            rest = _split(body[self.starts[kept] :], self.pieces[kept - 1] if kept else None, self.pieces[kept:])
        except (ValueError, RecursionError):
            kept, rest = 0, [Piece(None, body)]
        self.pieces, self._body = self.pieces[:kept] + rest, memoryview(body)
        self.starts[kept:] = accumulate((len(piece.data) for piece in rest), initial=self.starts[kept])
        return kept

    def _shared_with(self, body: bytes) -> int:
        low, high = 0, len(self.pieces)
        while low < high:
            middle = (low + high + 1) // 2
            if body.startswith(self._body[self.starts[low] : self.starts[middle]], self.starts[low]):
                low = middle
            else:
                high = middle - 1
        while low and not _is_closed(self.pieces[low - 1]):
            low -= 1
        return low


def _is_closed(piece: Piece) -> bool:
    """An object that matches to its closing brace cannot be the start of something longer."""
    return piece.field is not None and piece.data.endswith(b"}")


def _split(body: bytes, after: Piece | None, earlier: Sequence[Piece]) -> list[Piece]:
    """With `after`, the body is what follows that element. What follows on as it did `earlier` is not parsed."""
    text = body.decode("latin-1")  # One character per byte, so offsets carry over.
    following = dict(pairwise(earlier))
    pieces = [after] if after else []

    def elements(field: str | None, at: int) -> tuple[int, int]:
        """Where the last ends, and where the array does."""
        while True:
            piece = following.get(pieces[-1])
            if not (piece and piece.field == field and _is_closed(piece) and body.startswith(piece.data, at)):
                if closing := _ARRAY_END.match(text, at):
                    return at, closing.end()
                start = separator.end() if (separator := _SEPARATOR.match(text, at)) else at
                piece = Piece(field, body[at : _DECODER.raw_decode(text, start)[1]])
            pieces.append(piece)
            at += len(piece.data)

    if after:
        glue_start, at = elements(after.field, 0)
    elif opening := _OPEN.match(text):
        glue_start, at = 0, opening.end()
    else:
        raise ValueError("not an object")
    while name := _NAME.match(text, at):
        at = name.end()
        if text.startswith("[", at):
            pieces.append(Piece(None, body[glue_start : at + 1]))
            glue_start, at = elements(name[1], at + 1)
        else:
            at = _DECODER.raw_decode(text, at)[1]
    if not _CLOSE.match(text, at):
        raise ValueError("not the end of the object")
    return [*pieces[bool(after) :], Piece(None, body[glue_start:])]
