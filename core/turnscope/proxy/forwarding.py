"""Sending a request on to its upstream. The proxy never retries: that is the agent's business."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Self
from urllib.parse import urlsplit

import httpx

from turnscope.proxy.server import Answer, Client, Headers, Incoming
from turnscope.trajectory.base import TurnscopeError
from turnscope.trajectory.traffic import is_loopback

_HOP_BY_HOP = re.compile(
    r"connection|keep-alive|proxy-.*|te|trailers?|transfer-encoding|upgrade|host|content-length|expect"
)
_CONNECT_SECONDS = 15


class RedirectedError(httpx.HTTPError):
    """Its message is all that there is to say."""


class Forwarder:
    async def __aenter__(self) -> Self:
        # A proxy named in the environment cannot reach this machine's loopback. Loading certificates blocks.
        self._near, self._far = await asyncio.to_thread(lambda: (_client(trust_env=False), _client(trust_env=True)))
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._near.aclose()
        await self._far.aclose()

    @asynccontextmanager
    async def opened(self, request: Incoming) -> AsyncIterator[httpx.Response]:
        """Raises httpx.HTTPError."""
        client = self._near if is_loopback(urlsplit(request.url).hostname) else self._far
        headers = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in end_to_end(request.headers)]
        try:  # Not through the client's own builder, which would add headers and cookies.
            built = httpx.Request(request.method, request.url, headers=headers, content=request.body)
        except httpx.InvalidURL as error:
            raise httpx.RequestError(str(error)) from error
        built.extensions["timeout"] = client.timeout.as_dict()
        response = await client.send(built, stream=True)
        try:
            yield response
        finally:
            await response.aclose()

    async def pass_through(self, request: Incoming, client: Client) -> None:
        try:
            async with self.opened(request) as response:
                length = [(name, value) for name, value in response.headers.items() if name == "content-length"]
                await client.start(response.status_code, [*headers_of(response), *length])
                async for chunk in response.aiter_raw():
                    await client.write(chunk)
                await client.write(b"", is_last=True)
        except httpx.HTTPError as error:
            if not client.has_started:
                await client.answer(Answer.error(502, unreachable(request, error), retry=True))


def end_to_end(headers: Headers) -> list[tuple[str, str]]:
    return [(name, value) for name, value in headers if not _HOP_BY_HOP.fullmatch(name)]


def headers_of(response: httpx.Response) -> list[tuple[str, str]]:
    return end_to_end(
        [(name.decode("latin-1").lower(), value.decode("latin-1")) for name, value in response.headers.raw]
    )


def unreachable(request: Incoming, error: httpx.HTTPError) -> str:
    server, cause = urlsplit(request.url).netloc.rpartition("@")[2], str(error).rstrip(".") or type(error).__name__
    if isinstance(error, RedirectedError):
        return str(error)
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError):
        return f"Cannot connect to {server}: {cause}. Check that it is running, and the base URL in the environment."
    return f"The connection to {server} was cut before the reply was complete ({cause})."


def _client(*, trust_env: bool) -> httpx.AsyncClient:
    try:  # No limit on time or connections: the agent has its own.
        timeout, limits = httpx.Timeout(None, connect=_CONNECT_SECONDS), httpx.Limits(max_connections=None)
        return httpx.AsyncClient(timeout=timeout, limits=limits, trust_env=trust_env)
    except (ImportError, OSError, ValueError) as error:
        raise TurnscopeError(f"Check the proxy and certificate variables in the environment: {error}.") from error
