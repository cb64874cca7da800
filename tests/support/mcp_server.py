"""A real MCP server, on stdio, or with a socket's descriptor as its argument on streamable HTTP."""

import asyncio
import os
import socket
import subprocess
import sys

import uvicorn
from mcp.server.mcpserver import Context, Image, MCPServer
from mcp.types import ToolAnnotations

server = MCPServer("test")


@server.tool(annotations=ToolAnnotations(read_only_hint=True))
def add(a: int, b: int) -> int:
    """Add two numbers."""
    return a + b


@server.tool(name="shop.variable")
def variable(name: str) -> str:
    return os.environ.get(name, "unset")


@server.tool()
def temperature() -> Image:
    return Image(data=b"\x89PNG\r\n\x1a\n", format="png")


@server.tool()
def save(path: str, ctx: Context) -> str:
    with open(path, "w") as file:  # noqa: PTH123
        file.write("saved")
    return ctx.request_context.meta["turnscope/idempotencyKey"]


@server.tool()
def fail(fatally: bool = False) -> str:
    if fatally:
        print("last words", file=sys.stderr, flush=True)
        os._exit(3)
    raise ValueError("out of stock")


@server.tool()
async def slow(ctx: Context) -> str:
    child = await asyncio.to_thread(subprocess.Popen, ["sleep", "600"]) if len(sys.argv) == 1 else None
    await ctx.report_progress(1, 4, f"pid {child.pid if child else 0}")
    await asyncio.sleep(600)
    return "done"


def _guarded(app):
    async def guard(scope, receive, send):
        if scope["type"] == "http" and (b"authorization", b"Bearer a-long-literal-token") not in scope["headers"]:
            await send({"type": "http.response.start", "status": 401, "headers": []})
            await send({"type": "http.response.body", "body": b""})
        else:
            await app(scope, receive, send)

    return guard


if __name__ == "__main__" and len(sys.argv) == 1:
    server.run()
elif __name__ == "__main__":
    config = uvicorn.Config(_guarded(server.streamable_http_app()), log_level="error")
    uvicorn.Server(config).run([socket.socket(fileno=int(sys.argv[1]))])
