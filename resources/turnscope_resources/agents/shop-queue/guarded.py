"""The same queue, with the rule inside the tool."""

import tools
from tools import hand_over, read_ticket

__all__ = ["cancel_order", "hand_over", "read_ticket"]


def cancel_order(order_id: int) -> str:
    """Cancel an order."""
    if order_id in tools.INVOICED:
        return f"Refused: order {order_id} is invoiced, and cannot be cancelled. Use hand_over."
    return tools.cancel_order(order_id)
