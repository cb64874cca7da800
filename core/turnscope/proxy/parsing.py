"""Parsing an agent's requests, each of which mostly repeats the one before."""

import secrets
from operator import attrgetter

from turnscope.store.pieces import Splitter
from turnscope.trajectory import jsontext
from turnscope.trajectory.base import Json

_STAND_IN = secrets.token_hex()


class BodyParser:
    """Successive bodies share the objects of the elements that they share, so nothing may change them."""

    def __init__(self) -> None:
        self._splitter = Splitter()
        self._last: Json | None = None
        self._fields: list[str | None] = []
        """Of the last body's pieces."""

    def parse(self, data: bytes) -> Json | None:
        """None unless it is a JSON object."""
        kept = self._splitter.take(data)
        self._last = self._continued(data, kept) or jsontext.parse_object(data)
        self._fields[kept:] = map(attrgetter("field"), self._splitter.pieces[kept:])
        return self._last

    def _continued(self, data: bytes, kept: int) -> Json | None:
        """Parses it with a stand-in for the longest stretch of elements that it keeps."""
        names = set(self._fields[:kept]) - {None}
        if not (self._last and (field := max(names, key=self._fields.count, default=None))):
            return None
        first, count, earlier = self._fields.index(field), self._fields.count(field), self._last.get(field)
        if not isinstance(earlier, list) or len(earlier) != count:  # The name stood twice.
            return None
        end, starts = min(kept, first + count), self._splitter.starts
        body = jsontext.parse_object(b'%b"%b"%b' % (data[: starts[first]], _STAND_IN.encode(), data[starts[end] :]))
        if not (body and isinstance(items := body.get(field), list) and items[:1] == [_STAND_IN]):
            return None
        items[:1] = earlier[: end - first]
        return body
