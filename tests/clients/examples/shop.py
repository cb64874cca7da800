"""The tools that every example agent has."""

import os

SYSTEM, TASK = os.environ.get("SYSTEM", "Be brief."), os.environ.get("TASK", "How warm is Oslo?")


def _log(line):
    with open(os.environ["RAN_LOG"], "a") as log:  # noqa: PTH123
        log.write(line + "\n")


def get_temperature(city: str) -> str:
    """Get the current temperature in a city."""
    _log(f"temperature {city}")
    return os.environ.get("WEATHER", f"4 C in {city}")


def pay(amount: int) -> str:
    """Send money."""
    _log(f"pay {amount}")
    return f"paid {amount}"


FUNCTIONS = {"get_temperature": get_temperature, "pay": pay}
SCHEMAS = {
    name: {"type": "object", "properties": {field: {"type": kind}}, "required": [field]}
    for name, field, kind in (("get_temperature", "city", "string"), ("pay", "amount", "integer"))
}
