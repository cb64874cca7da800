"""A pretend booking system, whose error says nothing."""

import datetime


def book_room(date: str) -> str:
    """Book the meeting room for a day."""
    try:
        day = datetime.date.fromisoformat(date)
    except ValueError:
        return "Error: request failed."
    return f"Booked: BK-{day:%m%d}"
