"""A pretend furniture catalogue, in which one item has been renamed."""

_PRICES = {"lamp": 40, "chair": 85, "desk": 230, "rug": 120}
_RENAMED = {"carpet": "rug"}


def price_of(item: str) -> str:
    """Get the price of one item, by its name in the singular."""
    name = item.strip().lower()
    if name in _RENAMED:
        return f"That is now sold under another name. Look up {_RENAMED[name]}."
    return f"{_PRICES[name]} euros" if name in _PRICES else "We do not sell that."
