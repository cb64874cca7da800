"""Each public function here is a tool. Names that start with an underscore are not.

The model sees a function's name, its docstring and its parameters' types. A str result is sent
as it is, anything else as JSON, and an exception as an error that the model can read.
"""

import datetime
from typing import Literal


def current_time() -> str:
    """Get the local date and time."""
    return datetime.datetime.now().astimezone().isoformat(timespec="seconds")


def calculate(left: float, operator: Literal["+", "-", "*", "/"], right: float) -> float:
    """Do one step of arithmetic.

    Args:
        left: The number before the operator.
        operator: What to do with the two numbers.
        right: The number after the operator.
    """
    if operator == "/":
        return left / right
    return {"+": left + right, "-": left - right, "*": left * right}[operator]
