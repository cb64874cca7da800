"""Servers quote a key back when they refuse it, so errors are stored without anything shaped like one."""

import re

MASK = "[key]"
_KEY_SHAPED = re.compile(
    r"\b(?:(?:sk|pk|xai|pplx|nvapi)-|(?:gsk|hf|ghp|sk)_|AIza|ya29\.|eyJ)[\w.*-]{8,}"
    r"|(?<=Bearer )[\w.~+/=-]{16,}|(?<=[?&]key=)[^\s&\"']+|(?<=://)[^\s/@]{1,200}(?=@)"
    r"|(?<![\w-])(?=[A-Za-z]{0,40}\d)[A-Za-z0-9]{32,}"
)


def without_keys(text: str) -> str:
    return _KEY_SHAPED.sub(MASK, text)
