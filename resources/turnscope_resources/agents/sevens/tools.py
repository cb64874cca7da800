"""A notepad, which takes whatever it is given."""


def write_down(total: int) -> str:
    """Write down the total so far."""
    return f"So far: {total}"
