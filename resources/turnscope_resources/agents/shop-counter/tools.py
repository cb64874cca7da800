"""A pretend lamp shop's catalogue."""

_CODES = {"desk lamp": "L-204", "floor lamp": "L-310", "bulb": "B-17"}
_PRICES = {"L-204": 40, "L-310": 120, "B-17": 5}


def find_item(name: str) -> str:
    """Find an item's code in the catalogue."""
    found = [f"{item}: code {code}" for item, code in _CODES.items() if item in name.lower()]
    return "\n".join(found) or f"No such item. The shop sells: {', '.join(_CODES)}."


def get_price(code: str) -> str:
    """Get the price of one unit, by the item's code."""
    return f"${_PRICES[code]} each" if code in _PRICES else "No such code. Use find_item to get one."
