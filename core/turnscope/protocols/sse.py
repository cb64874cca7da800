"""Server-sent events, split as bytes: text-mode line splitting would also break on U+2028."""

import re

_LINE_END = re.compile(rb"\r\n|\n|\r")


class EventSplitter:
    """Turns chunks of a stream into the data of its events."""

    def __init__(self) -> None:
        self._line = bytearray()
        self._data: list[bytes] = []
        self._after_cr = False

    def feed(self, chunk: bytes) -> list[bytes]:
        if not chunk:
            return []
        start = 1 if self._after_cr and chunk.startswith(b"\n") else 0
        self._after_cr = chunk.endswith(b"\r")
        *ended, rest = _LINE_END.split(chunk[start:])
        events = []
        for tail in ended:
            line = bytes(self._line + tail)
            self._line.clear()
            if line.startswith(b"data:"):
                self._data.append(line[5:].removeprefix(b" "))
            elif line.startswith(b"error:"):  # Not in the standard; llama.cpp has sent it.
                self._data.append(b'{"error":%b}' % line[6:])
            elif not line and self._data:
                events.append(b"\n".join(self._data))
                self._data.clear()
        self._line += rest
        return events

    def close(self) -> list[bytes]:
        """The last event of a stream that ends without a blank line. It may be incomplete."""
        return self.feed(b"\r\n\r\n")
