"""A loopback server for each API. Scripts are those of `support.server`, and see every request in Chat form."""

from support.server import Server

PROTOCOLS = ("openai-chat", "openai-responses", "anthropic", "gemini")


class Provider(Server):
    """`Provider(protocol)` has `url`, `script`, `queued`, `bodies`, `headers` and `stop()`, as `Server` does."""

    def __init__(self, protocol):
        super().__init__()
        self.protocol = protocol
