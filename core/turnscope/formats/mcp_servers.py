"""The `mcpServers` block that other programs use, as an agent's `tools.mcp`."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from turnscope import paths
from turnscope.disk import read_text
from turnscope.trajectory.base import Json, TurnscopeError
from turnscope.trajectory.models import SECRET_NAME
from turnscope.trajectory.tools import REFERENCE, McpServer, names_in

_COMMENT_OR_COMMA = re.compile(r'("(?:[^"\\]|\\.)*")|//[^\n]*|/\*.*?\*/|,(?=\s*[}\]])', re.DOTALL)
_PASSWORD_IN_URL = re.compile(r"\w://(?:[^/\s:@]*:([^/\s]+)|(\w{16,}))@")
_CREDENTIAL_NAME = re.compile(rf"{SECRET_NAME.pattern}|(?<![a-z])(pass|pwd|pat)$", re.IGNORECASE)
# In a header, a connection string, a shell line or JSON.
_NAMED_VALUE = re.compile(
    r"""(?<![\w${-])([\w-]+)["']?(?:=|: ?)["']?(?:(?:Bearer|Basic|Token) )?(?=([^\s"';&]{6,}))""", re.IGNORECASE
)
_PATH = re.compile(r"[~.]|[A-Za-z]:[\\/]|\\\\|/(?![A-Za-z0-9/+=]{39}$)")  # One AWS key in 64 starts with a slash.
_SETTING = re.compile(r"\d{1,7}|true|false", re.IGNORECASE)  # Such as MAX_TOKENS or USE_AUTH.
_LONGEST_PLACEHOLDER = 5  # Such as the default in ${TOKEN:-none}.
_FENCE = re.compile(r"^[ \t]*```\w*", re.MULTILINE)  # Copied from a README.
_KNOWN_KEY = re.compile(r"(sk|pk|rk)[-_][\w-]{16,}|gh[pousr]_\w{20,}|github_pat_\w+|xox[a-z]-[\w-]+|glpat-[\w-]+")
_PLAIN_HEADERS = re.compile(r"accept.*|content-type|user-agent|mcp-protocol-version", re.IGNORECASE)


def read_servers(given: Any, folder: Path) -> tuple[Any, dict[str, str]]:
    """From a table, JSON text or a JSON file's path. Also returns the credentials that it held, by their new names."""
    if isinstance(given, str):
        given = _unwrapped(_parsed(given if _is_json(given) else read_text(paths.resolved(given, folder))))
    if not isinstance(given, dict):
        return given, {}
    servers, secrets = {}, dict[str, str]()
    in_use = names_in(repr(given))
    for name, server in _unwrapped(given).items():
        if not isinstance(server, dict):
            raise TurnscopeError(f"the MCP server {name} must be an object with a command or a url")
        if _is_off(server):
            continue
        if server.get("type") == "sse":
            raise TurnscopeError(f"the MCP server {name} uses the old SSE transport; give its streamable HTTP url")
        server = {"url": server.get("serverUrl") or server.get("httpUrl")} | server
        # Other programs' own keys, such as autoApprove, mean nothing here.
        known = {key: value for key, value in server.items() if key in McpServer.model_fields and value is not None}
        servers[name] = _without_secrets(name, known, secrets, in_use)
    return servers, secrets


def switched_off(given: Any) -> Json:
    """The entries of a table or of JSON text that `read_servers` passes over."""
    if isinstance(given, str) and _is_json(given):
        given = _parsed(given)
    entries = _unwrapped(given) if isinstance(given, dict) else {}
    return {name: server for name, server in entries.items() if isinstance(server, dict) and _is_off(server)}


def _is_off(server: Json) -> bool:
    return server.get("disabled") is True or server.get("enabled") is False


def _is_json(text: str) -> bool:
    return text.lstrip().startswith(("{", '"', "```", "// "))


def _parsed(text: str) -> Any:
    text = _FENCE.sub("", text)
    for _ in range(2):  # A comment can hide that a comma is the last.
        text = _COMMENT_OR_COMMA.sub(lambda match: match[1] or "", text).strip()
    if not text:
        raise TurnscopeError("there is no JSON in it")
    try:
        return json.loads(text if text.startswith("{") else f"{{{text.rstrip(',')}}}")
    except (ValueError, RecursionError) as error:
        raise TurnscopeError(f"the MCP servers are not valid JSON: {error}") from None


def _unwrapped(block: Json) -> Json:
    inner = next((block[key] for key in ("mcpServers", "servers") if isinstance(block.get(key), dict)), block)
    return inner if isinstance(inner, dict) else block


def _without_secrets(name: str, server: Json, secrets: dict[str, str], in_use: set[str]) -> Json:
    """The agent is stored with each run, so each credential gives way to a `${NAME}`."""
    references: dict[str, str] = {}
    for hint, value in _written_out(server):
        if value and value not in references:
            variable = re.sub(r"\W+", "_", f"mcp_{name}_{hint}", flags=re.ASCII).upper()
            while variable in secrets or variable in in_use:
                variable += "_"
            secrets[variable], references[value] = value, f"${{{variable}}}"

    def lifted(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: lifted(item) for key, item in value.items()}
        if isinstance(value, list):
            return [lifted(item) for item in value]
        if isinstance(value, bool | int | float):  # JSON has PORT: 80 where a variable can only be text.
            value = json.dumps(value)
        if isinstance(value, str) and references:
            any_secret = "|".join(map(re.escape, sorted(references, key=len, reverse=True)))
            return re.sub(rf"(?<![\w${{])(?:{any_secret})(?!\w)", lambda match: references[match[0]], value)
        return value

    return {key: value if key in ("command", "cwd") else lifted(value) for key, value in server.items()}


def _is_credential(name: str, value: str) -> bool:
    if not _CREDENTIAL_NAME.search(name):
        return False
    if re.search("pass|pwd", name, re.IGNORECASE):  # One may be all digits, or begin with a dot.
        return not (_PATH.match(value) and re.search(r".[\\/]", value))
    return not (_SETTING.fullmatch(value) or _PATH.match(value))


def _written_out(server: Json) -> Iterator[tuple[str, str]]:
    """Of a credential that is given by name, only a default is written out."""
    for hint, value in _credentials(server):
        references = list(REFERENCE.finditer(value))
        if not references:
            yield hint, value
        for default in (match[2] for match in references if match[2] and not REFERENCE.search(match[2])):
            if len(default) > _LONGEST_PLACEHOLDER and _is_credential(hint, default):
                yield hint, default


def _credentials(server: Json) -> Iterator[tuple[str, str]]:
    def texts(field: str) -> dict[str, str]:
        found = server.get(field)
        pairs = found.items() if isinstance(found, dict) else enumerate(found) if isinstance(found, list) else ()
        return {str(key): str(value) for key, value in pairs if isinstance(value, str) or type(value) is int}

    for key, value in texts("env").items():
        if _is_credential(key, value):
            yield key, value
    for key, value in texts("headers").items():
        if not _PLAIN_HEADERS.fullmatch(key):
            yield key, re.sub(r"^(Bearer|Basic|Token) +", "", value, flags=re.IGNORECASE)
    arguments = list(texts("args").values())
    for before, argument in zip(["", *arguments], arguments, strict=False):
        if (pair := re.fullmatch(r"([\w-]+)(?:=|: ?)(?:Bearer )?(\S+)", argument)) and _is_credential(*pair.groups()):
            yield pair[1], pair[2]
        elif re.fullmatch(r"--[\w-]+", before) and not argument.startswith("-") and _is_credential(before, argument):
            yield before, argument
    for text in (str(server.get("url", "")), *arguments, *texts("env").values()):
        yield from (("password", match[1] or match[2]) for match in _PASSWORD_IN_URL.finditer(text))
        yield from (("key", match[0]) for match in _KNOWN_KEY.finditer(text))
        if re.match(r"\w+://[^\[\]]*$", text):
            query = parse_qsl(urlsplit(text).query.replace("%", "%25").replace("+", "%2B"))
            yield from ((key, value) for key, value in query if SECRET_NAME.search(key))
        else:
            named = _NAMED_VALUE.findall(text)
            yield from ((key, value) for key, value in named if _CREDENTIAL_NAME.search(key) and not _PATH.match(value))
