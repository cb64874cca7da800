"""Cutting a request body into pieces that later requests will repeat.

Each element of a top-level array, such as one message, is a piece, with the comma before it.
What lies between arrays is glue. The pieces join to the exact body, and the glue alone joins to
valid JSON with empty arrays.
"""

import json
import re
from collections.abc import Sequence
from itertools import pairwise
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


def split(body: bytes, earlier: Sequence[Piece] = ()) -> list[Piece]:
    """Pieces that follow on as they did in the `earlier` request are recognised without parsing."""
    try:
        return _split(body, earlier)
    except (ValueError, RecursionError):
        return [Piece(None, body)]


def _split(body: bytes, earlier: Sequence[Piece]) -> list[Piece]:
    text = body.decode("latin-1")  # One character per byte, so offsets carry over.
    following = dict(pairwise(earlier))
    if not (opening := _OPEN.match(text)):
        raise ValueError("not an object")
    pieces: list[Piece] = []
    glue_start, at = 0, opening.end()
    while name := _NAME.match(text, at):
        at = name.end()
        if not text.startswith("[", at):
            at = _DECODER.raw_decode(text, at)[1]
            continue
        at += 1
        pieces.append(Piece(None, body[glue_start:at]))
        while True:
            piece = following.get(pieces[-1])
            # An object that matches to its closing brace cannot be the start of something longer.
            if not (piece and piece.field == name[1] and piece.data.endswith(b"}") and body.startswith(piece.data, at)):
                if closing := _ARRAY_END.match(text, at):
                    break
                start = separator.end() if (separator := _SEPARATOR.match(text, at)) else at
                piece = Piece(name[1], body[at : _DECODER.raw_decode(text, start)[1]])
            pieces.append(piece)
            at += len(piece.data)
        glue_start, at = at, closing.end()
    if not _CLOSE.match(text, at):
        raise ValueError("not the end of the object")
    return [*pieces, Piece(None, body[glue_start:])]
