"""Words that notices share, and those that are sent in place of a turn that an API demands."""

OPENING = "(The earlier conversation is not shown.)"
CONTINUE = "Continue."


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
