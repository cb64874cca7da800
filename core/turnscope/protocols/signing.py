"""Which models check the signatures on their reasoning, whichever API reaches them."""

import re

SKIP_CHECK = "skip_thought_signature_validator"
"""What Gemini takes in place of a signature on a call that it did not make."""

_VERSIONED = re.compile(r"(opus|sonnet|haiku|fable|mythos)-(\d{1,2})(?:[-.](\d{1,2}))?(?!\d)")


def binds_thinking(model_name: str) -> bool:
    """Whether a Claude model ties its thinking to all that came before it.

    A name that we cannot place counts as binding: leaving thinking out is accepted, and stale thinking is not.
    """
    if "claude-3" in model_name:
        return False
    found = _VERSIONED.search(model_name)
    if found is None:
        return True
    return (int(found[2]), int(found[3] or 0)) >= ((5, 1) if found[1] in ("fable", "mythos") else (5, 5))


def checks_signatures(model_name: str) -> bool:
    """Whether a Gemini model refuses unsigned calls."""
    return not re.search(r"gemini-[12]\b", model_name)
