"""What an agent's permissions and rules say about a call. Deny wins."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import unquote, urlsplit

from turnscope.approvals.shell_words import Command, plain_commands, possible_commands
from turnscope.trajectory import jsontext
from turnscope.trajectory.agent import Permission, Rule
from turnscope.trajectory.base import Json

Standing = Literal["acts", "harmless", "talks"]
"""`talks` is for tools that only reach the user, which a general default should not put behind a second dialog."""

COMMAND_FIELDS = ("command", "cmd")
_GOES_UP = re.compile(r"(?<![^/\\\s=\"'])\.\.(?![^/\\\s\"'])")
_ASSIGNMENT = re.compile(r"\w+(\[.*\])?\+?=")
_MAY_VANISH = re.compile(r"""[\\'"]|\$\w+""")


@dataclass(frozen=True)
class Proposal:
    tool: str
    arguments: Json
    """With paths in their one true spelling."""
    standing: Standing = "acts"
    aliases: Sequence[Json] = ()
    """Other spellings, which can count against the call but not for it."""


def permission_for(proposal: Proposal, permissions: dict[str, Permission], rules: Sequence[Rule]) -> Permission:
    own = [rule for rule in rules if matches(rule.tool, proposal.tool)]
    against = {rule.permission for rule in own if rule.permission != "allow" and _might_cover(rule, proposal)}
    if "deny" in against or permissions.get(proposal.tool) == "deny":
        return "deny"
    if against:
        return "ask"
    if _allowed([rule for rule in own if rule.permission == "allow"], proposal.arguments):
        return "allow"
    if proposal.tool in permissions:
        return permissions[proposal.tool]
    if proposal.standing == "talks":
        return "allow"
    return permissions.get("default", "allow" if proposal.standing == "harmless" else "ask")


def suggested_rule(proposal: Proposal) -> Rule:
    """The narrowest that is of any use: this command, this file or this site; otherwise the whole tool."""
    field = next((name for name in (*COMMAND_FIELDS, "path", "url") if name in proposal.arguments), None)
    patterns: dict[str, str | int | float | bool] = {}
    if field:
        patterns[field] = _text(proposal.arguments[field]).replace("*", r"\*")
        if field == "url" and (site := re.match(r"https?://[^/?#@\\]+(?=/)", str(patterns[field]))):
            patterns[field] = f"{site[0]}/*"
    return Rule(tool=proposal.tool, arguments=patterns, permission="allow")


def matches(pattern: str, text: str) -> bool:
    r"""`*` stands for any text, and `\*` for a star. With no backtracking, as the text is a model's."""
    first, *rest = (part.replace(r"\*", "*") for part in re.split(r"(?<!\\)\*", pattern))
    if not rest or not text.startswith(first):
        return text == first and not rest
    at = len(first)
    for part in rest[:-1]:
        if (at := text.find(part, at)) < 0:
            return False
        at += len(part)
    return text.endswith(rest[-1]) and len(text) - len(rest[-1]) >= at


def _might_cover(rule: Rule, proposal: Proposal) -> bool:
    def covers(field: str, pattern: str, value: Any) -> bool:
        texts = [_text(each) for each in (value, *(value if isinstance(value, list) else ()))]
        if field in COMMAND_FIELDS:
            return any(_fits_command(pattern, each) for text in texts for each in (text, *possible_commands(text)))
        # Some file systems, and all host names, ignore case.
        return any(matches(pattern.removeprefix("./").lower(), text.removeprefix("./").lower()) for text in texts)

    return any(
        all(name in given and covers(name, _text(pattern), given[name]) for name, pattern in rule.arguments.items())
        for given in (proposal.arguments, *proposal.aliases)
    )


def _allowed(rules: Sequence[Rule], arguments: Json) -> bool:
    """Each command of a chain needs a rule of its own, unless one rule spells out the chain."""
    if any(_allows(rule, arguments) for rule in rules):
        return True
    field = next((name for name in COMMAND_FIELDS if name in arguments), None)
    commands = plain_commands(_text(arguments[field])) if field else None
    return bool(field and commands) and all(
        any(_allows(rule, arguments | {str(field): command.text}) for rule in rules) for command in commands or ()
    )


def _allows(rule: Rule, arguments: Json) -> bool:
    def allows(field: str, pattern: str, text: str) -> bool:
        if pattern == "*" or pattern.replace(r"\*", "*") == text:
            return True
        if _GOES_UP.search(unquote(text)):  # It would lead out of whatever the pattern names.
            return False
        if field in COMMAND_FIELDS:
            return _allows_chain(plain_commands(pattern) or [], plain_commands(text) or [])
        return matches(pattern.removeprefix("./"), text.removeprefix("./")) and _is_same_site(pattern, text)

    return all(
        name in arguments and allows(name, _text(pattern), _text(arguments[name]))
        for name, pattern in rule.arguments.items()
    )


def _allows_chain(patterns: list[Command], commands: list[Command]) -> bool:
    """`cd a && rm b` is not `cd a; rm b`, which goes on where `cd` fails."""

    def joints(chain: list[Command]) -> list[str]:
        return [command.joint or ";" for command in chain[:-1]]

    is_alike = bool(patterns and commands) and joints(patterns) == joints(commands)
    return is_alike and all(map(_allows_command, patterns, commands))


def _allows_command(pattern: Command, command: Command) -> bool:
    """Up to the program's name, a star stays within its word: `pytest*` must not cover `pytest=1 rm x`."""
    for wanted, word in zip(pattern.words, command.words, strict=False):
        if wanted == "*":
            break
        if not matches(wanted, word) or bool(_ASSIGNMENT.match(wanted)) != bool(_ASSIGNMENT.match(word)):
            return False
        if not _ASSIGNMENT.match(word):
            break
    return _fits_command(pattern.text, command.text) and not _GOES_UP.search(_MAY_VANISH.sub("", command.text))


def _fits_command(pattern: str, command: str) -> bool:
    return matches(pattern, command) or (pattern.endswith(" *") and matches(pattern[:-2], command))


def _is_same_site(pattern: str, text: str) -> bool:
    """In `https://*.example.com/*`, the first star must not swallow another host and its path."""
    if not (site := re.match(r"https?://([^/]+)", pattern)):
        return True
    try:
        host = urlsplit(text).netloc
    except ValueError:
        return False
    return not re.search(r"[@\\]", host) and matches(
        site[1] if site[1].endswith(":*") else site[1].rstrip("*") or "*", host
    )


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if isinstance(value, str) else jsontext.compact(value)
