"""Where the likely secrets in a text are. Every pattern is bounded or possessive, so time stays linear."""

import re
from collections.abc import Iterator
from typing import NamedTuple

PLACEHOLDER_START = "[masked-"

_KEYS = {
    "Anthropic key": r"sk-ant-[\w-]{16,}+",
    "OpenRouter key": r"sk-or-[\w-]{16,}+",
    "OpenAI key": r"sk-(?=[\w-]{0,64}[A-Z0-9])[\w-]{20,}+",
    "Stripe key": r"(?:[sr]k_(?:live|test)|whsec)_\w{16,}+",
    "GitHub token": r"gh[pousr]_[A-Za-z0-9]{20,}+|github_pat_\w{20,}+",
    "GitLab token": r"glpat-[\w-]{16,}+",
    "Slack token": r"x(?:ox[abeprs]|app)-[\w-]{10,}+",
    "Hugging Face token": r"hf_[A-Za-z0-9]{30,}+",
    "npm token": r"npm_[A-Za-z0-9]{30,}+",
    "PyPI token": r"pypi-AgE[\w-]{30,}+",
    "SendGrid key": r"SG\.[\w-]{16,}+\.[\w-]{16,}+",
    "API key": r"(?:gsk_|xai-|pplx-|r8_|tvly-|nvapi-|dop_v1_)(?=[\w-]{0,64}[0-9])[\w-]{28,}+",
    "Google token": r"ya29\.[\w-]{20,}+|GOCSPX-[\w-]{20,}+",
    # These two could also be a stretch of base64, between its + and / signs.
    "Google key": r"(?<![+/])AIza[\w-]{35}(?![\w+-])",
    "AWS key": r"(?<![+/])A[KS]IA[A-Z0-9]{16}(?![\w+])",
    "JWT": r"eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*+",
}
_KINDS = list(_KEYS)
_WORD_START = r"(?:(?<![\w-])|(?<=\\[nrt])|(?<=%[23][0-9A-F])|(?<=[0-9]m)(?=sk-))"
_KEY = re.compile(
    r"(?=[sgrwxhnpStdyGAe])" + _WORD_START + "(?:" + "|".join(f"({k})" for k in _KEYS.values()) + ")", re.A
)
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
    # With its end, whatever stands between; cut short, as much as still looks like a key.
    r"(?:(?:[^-]++|-(?!----))*+-----END [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
    r"|(?:(?:\s|\\++[nr])*+[A-Za-z0-9+/=]{16,}+)++)"
)
_BEARER = re.compile(r"[Bb]earer[ \t]++([\w.~+/-]{8,}+=*+)", re.A)
_URL_PASSWORD = re.compile(r"://[^\s:/@\"'\\]{0,128}+:([^\s/\"'\\]{1,256})@")
_ENDINGS = "key|token|secret|password|passwd|passphrase|pass|pwd|credentials?|authorization|auth|cookie"
_ASSIGNMENT = re.compile(
    rf"(?=[ktspca])(?P<ending>{_ENDINGS})(?:\\*+[\"'])?\]?[ \t]{{0,16}}(?::=|=>|=(?!=)|:(?!:))[ \t]{{0,16}}",
    re.I | re.A,
)
_FLAG = re.compile(r"--(?:api-?key|(?:access-|auth-)?token|password|(?:client-)?secret) (?!-)")
_VALUE = re.compile(
    r"""\\++["']([^"'\\\n]{1,4096}+)|"((?:[^"\\\n]|\\.){1,4096}+)"|'([^'\n]{1,4096}+)'|["']?([^\s"'`\\,;&<>]++)"""
)
_HEADER_VALUE = re.compile(r"""(?:\\*+["'])?([^\r\n"'`\\]++)""")
_SCHEME = re.compile(r"(?:bearer|basic|token|digest|apikey|key) ++", re.I)
_NAME_BEFORE = re.compile(r"[\w.-]*+", re.A)
_SECRET_NAME = re.compile(
    r"(?:api|access|secret|private|auth|signing|encryption|master|license|account|subscription|client|app|service)_?key$"
    r"|(?:token|secret|password|passwd|passphrase|credentials?|authorization|cookie)$|_(?:pass|pwd|auth)$"
)
_HARMLESS_NAME = re.compile(
    r"(?:page|next|continuation|cursor|sync|progress|eos|bos|pad|unk|sep|stop|start|end|max|first|last|per)_?token$"
    r"|(?:public|publishable|idempotency|cache|primary|foreign|sort|partition)_?key$"
)
_NOT_A_VALUE = re.compile(
    r"[$%{<\[(*]|(?:\.{0,2}|~)/[\w./-]*$|(?:true|false|null|none|undefined|string|required|optional|include|x+|\.+)$",
    re.I,
)
_CODE = re.compile(r"[A-Za-z_][\w.]*+[(\[]|[A-Za-z_]++(?:\.[A-Za-z_]++)++\W*+$")


class Span(NamedTuple):
    start: int
    end: int
    kind: str


def spans_in(text: str) -> Iterator[Span]:
    """They may overlap. Those that say more about the kind of secret come first."""
    for match in _PRIVATE_KEY.finditer(text):
        yield Span(*match.span(), "Private key")
    for match in _KEY.finditer(text):
        yield Span(*match.span(), _KINDS[(match.lastindex or 1) - 1])
    for match in _BEARER.finditer(text):
        if looks_random(match[1]) or (len(match[1]) >= 20 and not match[1].isupper()):
            yield Span(*match.span(1), "Bearer token")
    for match in _URL_PASSWORD.finditer(text):
        if not _NOT_A_VALUE.match(match[1]):
            yield Span(*match.span(1), "Password in a URL")
    for match in _FLAG.finditer(text):
        if (value := _VALUE.match(text, match.end(), match.end() + 4100)) and looks_random(value[value.lastindex or 0]):
            yield Span(*value.span(value.lastindex or 0), "Secret in a command")
    yield from _assigned(text)


def span_of_value(name: str, value: str, *, is_quoted: bool = True) -> Span | None:
    """The secret in a value, going by the name that it stands under."""
    if not is_secret_name(name):
        return None
    lowered = name.lower()
    scheme = _SCHEME.match(value)
    start = scheme.end() if scheme else 0
    secret = value[start:].rstrip()
    if _NOT_A_VALUE.match(secret) and not (secret[0] in "$%*(" and _is_odd_password(secret)):
        return None
    if not is_quoted and _CODE.match(secret):
        return None
    if lowered.endswith("cookie"):
        kind, is_likely = "Cookie", "=" in secret
    elif lowered.endswith("authorization"):
        kind, is_likely = "Authorization header", looks_random(secret) or (start > 0 and len(secret) >= 8)
    elif "pass" in lowered or lowered.endswith("pwd"):
        is_word = not is_quoted and not name.isupper() and secret.rstrip(".):").replace("_", "").isalpha()
        kind, is_likely = "Password", len(secret) >= 4 and not is_word and secret.count(" ") < 6
    else:
        is_literal = (is_quoted or name.isupper()) and len(secret) >= 8 and not secret.isdigit()
        kind, is_likely = "Named secret", " " not in secret and (looks_random(secret) or is_literal)
    return Span(start, start + len(secret), kind) if is_likely else None


def is_secret_name(name: str) -> bool:
    plain = name[-64:].lower().replace("-", "_").replace(".", "_")
    is_secret = _SECRET_NAME.search(plain) or (name.isupper() and plain.endswith("_key"))
    return bool(is_secret) and not _HARMLESS_NAME.search(plain)


def looks_random(value: str) -> bool:
    """Unlike a word, so that it is the same secret wherever else it stands."""
    return len(value) >= 8 and bool(re.search("[0-9]", value) and re.search("[A-Za-z]", value)) and " " not in value


def _is_odd_password(value: str) -> bool:
    """As against a reference to a variable, which starts the same way."""
    return looks_random(value) and not re.fullmatch(r"[$%][{(]?[A-Z_][A-Z0-9_]*[})%]?|\$[{(].*", value)


def _assigned(text: str) -> Iterator[Span]:
    position = 0
    while match := _ASSIGNMENT.search(text, position):
        position, end = match.end(), match.end("ending")
        backwards = _NAME_BEFORE.match(text[max(0, end - 64) : end][::-1])
        name = backwards[0][::-1] if backwards else ""
        if text[end - len(name) - 1 : end - len(name)] == "\\":
            name = name[1:]  # The letter of an escaped line break.
        if not is_secret_name(name):
            continue
        is_header = match["ending"].lower() in ("authorization", "cookie")
        if value := (_HEADER_VALUE if is_header else _VALUE).match(text, position):
            group, position = value.lastindex or 0, value.end()
            if found := span_of_value(name, value[group], is_quoted=group < 4):
                yield Span(value.start(group) + found.start, value.start(group) + found.end, found.kind)
