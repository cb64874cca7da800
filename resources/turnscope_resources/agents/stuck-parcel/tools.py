"""A pretend courier, which has lost a parcel."""

import time


def track_parcel(parcel: str) -> str:
    """Ask the courier where a parcel is."""
    time.sleep(0.2)  # Slow enough to watch, and to cancel.
    return f"{parcel} is at the depot."
