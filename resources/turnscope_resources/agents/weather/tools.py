"""Made-up temperatures, so that runs can be compared."""

_CELSIUS = {"oslo": 4, "lisbon": 17, "cairo": 24}


def get_temperature(city: str) -> str:
    """Get the current temperature in a city."""
    if city.lower() not in _CELSIUS:
        raise LookupError(f"no station in {city}; there are stations in Oslo, Lisbon and Cairo")
    return f"{_CELSIUS[city.lower()]} degrees Celsius"
