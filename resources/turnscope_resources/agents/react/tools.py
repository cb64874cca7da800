"""A furniture shop's price list."""

_PRICES = {"lamp": 40, "chair": 85, "desk": 230, "shelf": 60, "rug": 120}


def price_of(item: str) -> str:
    """Get the price of one item.

    Args:
        item: Its name in the singular, such as desk.
    """
    price = _PRICES.get(item.strip().lower())
    return f"{price} euros" if price else f"We do not sell that. We sell: {', '.join(_PRICES)}."
