"""The same booking system, with an error that a model can act on."""

import datetime


def book_room(date: str) -> str:
    """Book the meeting room for a day."""
    try:
        day = datetime.date.fromisoformat(date)
    except ValueError:
        return f"Error: date must be YYYY-MM-DD, and you sent {date}. Nothing was booked."
    return f"Booked: BK-{day:%m%d}"
