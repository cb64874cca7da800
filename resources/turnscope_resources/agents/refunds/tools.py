"""A pretend shop. Its order lookup reads a cache that is three days behind the invoices."""

from typing import Literal

_ORDERS = {
    8842: {"order": 8842, "item": "desk lamp", "total": 59.9, "status": "open", "cache_age_days": 3},
    8850: {"order": 8850, "item": "wool blanket", "total": 84.0, "status": "open", "cache_age_days": 0},
}
_INVOICES = {8842: 77}
_POLICIES = {
    "refunds": (
        "An open order has not been billed: cancel it.\n"
        "An invoiced order has been paid for: request a credit note, which returns the money. "
        "Cancelling it returns nothing."
    ),
    "shipping": "Orders ship within two working days, and are invoiced when they ship.",
}


def find_order(order_id: int) -> dict[str, object]:
    """Look up an order's item, total and status."""
    if order_id not in _ORDERS:
        raise LookupError(f"there is no order {order_id}; the orders are {sorted(_ORDERS)}")
    return _ORDERS[order_id]


def read_policy(topic: Literal["refunds", "shipping"]) -> str:
    """Read the shop's policy on a topic."""
    return _POLICIES[topic]


def list_invoices(order_id: int) -> list[dict[str, object]]:
    """List the invoices for an order, straight from the ledger."""
    total = find_order(order_id)["total"]
    return [{"invoice": _INVOICES[order_id], "paid": total}] if order_id in _INVOICES else []


def cancel_order(order_id: int) -> dict[str, object]:
    """Cancel an order. This returns no money."""
    total = find_order(order_id)["total"]
    return {"cancelled": order_id, "refunded": 0, "still_billed": total if order_id in _INVOICES else 0}


def request_credit_note(order_id: int) -> dict[str, object]:
    """Return the money for an invoiced order."""
    total = find_order(order_id)["total"]
    if order_id not in _INVOICES:
        raise ValueError(f"order {order_id} has no invoice to credit")
    return {"credit_note": f"CN-{_INVOICES[order_id]}", "refunded": total}
