"""Finding the commands in a shell line, for rules. Whatever is in doubt counts against allowing it."""

import re
import shlex
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field

_TOKEN = re.compile(
    r"""(?P<harmless>(?<![^ \t])(?:[12]?>&[12]|[12]?>[ ]?/dev/null)(?![^ \t\n;&|])
        |(?<![^ \t])&>[ ]?/dev/null(?=[ \t]*(?:[\n;&|]|\Z)))  # In plain sh, words after it are a new command.
    |(?P<separator>[;&|\n])
    |(?P<space>[ \t]+)
    |(?P<word>'[^']*'|"(?:[^"\\`$]|\\[^\n]|\$(?=\w))*"|\\[^\n]|\$(?=\w)
        |(?<![^ \t\n;&|])(?P<comment>\#)|[^'"\\`$<>(){}\s])
    |.""",
    re.VERBOSE | re.DOTALL,
)
_ANY_BREAK = re.compile(r"[;&|\n()`{}<>]")
_RUN_ANOTHER = re.compile(
    r"\w+=.*|!|sudo|doas|env|command|builtin|exec|eval|nohup|nice|time|timeout|xargs|find|watch|setsid|stdbuf|busybox"
    r"|(ba|z|da|k)?sh|if|then|else|elif|do|while|until",
    re.DOTALL,
)
_SPECIAL_IN_CMD = re.compile(r"""['^%]|\\["&|<>]""")
_DEEPEST, _MOST_WORDS = 3, 200


@dataclass
class Command:
    words: list[str] = field(default_factory=lambda: [""])
    """As typed, with their quotes."""
    joint: str = ""
    """What joins it to the next, such as `&&`."""

    @property
    def text(self) -> str:
        return " ".join(self.words)


def plain_commands(line: str) -> list[Command] | None:
    """Each command of a chain. None if the line can do more than they say: substitute, redirect or group."""
    if sys.platform == "win32" and _SPECIAL_IN_CMD.search(line):
        return None
    commands, current = list[Command](), Command()
    for token in _TOKEN.finditer(line + "\n"):
        if token["separator"]:
            if words := list(filter(None, current.words)):
                commands.append(Command(words))
            if commands:
                commands[-1].joint += token[0].strip()
            current = Command()
        elif token["space"]:
            current.words.append("")
        elif token["word"] and not token["comment"]:
            current.words[-1] += token[0]
        elif not token["harmless"]:
            return None
    return commands


def possible_commands(line: str, depth: int = 0) -> Iterator[str]:
    """All that might run, unquoted, including what `sudo`, `sh -c` and the like are given."""
    if (plain := plain_commands(line)) is not None:
        commands = [command.text for command in plain]
    else:
        commands = _ANY_BREAK.split(re.sub(r"""\\\n|[\\'"]""", "", line))
    for command in commands:
        try:
            words = shlex.split(command)
        except ValueError:
            words = command.split()
        if not words:
            continue
        wraps = _RUN_ANOTHER.fullmatch(words[0]) or _RUN_ANOTHER.fullmatch(_program(words[0]))
        for start in range(min(len(words), _MOST_WORDS) if wraps else 1):
            yield " ".join(words[start:])
            yield " ".join([_program(words[start]), *words[start + 1 :]])
            if start and depth < _DEEPEST:
                yield from possible_commands(words[start], depth + 1)


def _program(word: str) -> str:
    return word.rpartition("/")[2]
