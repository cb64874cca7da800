"""What a call cost, from genai-prices' offline tables. An unknown price is None, never zero."""

from functools import cache

from turnscope.trajectory.models import Model
from turnscope.trajectory.steps import Usage

# These vendors' models cost the same through any gateway. An open model on an unknown server may be free.
_SOLD_ONLY = ("gpt-", "chatgpt-", "o1", "o3", "o4", "claude-", "gemini-")
_OPEN = ("gpt-oss", "gpt-2", "gpt-j", "gpt-neo")
_LOCAL = ("http://127.", "http://localhost", "http://[::1]")


def load_prices(model: Model) -> None:
    """Read the tables now, so that the first reply does not wait for them."""
    cost_of(model, Usage(input=1, output=1))


def cost_of(model: Model, usage: Usage) -> float | None:
    if model.is_practice or usage.input is None or usage.output is None:
        return None
    provider = _provider(model.name, model.base_url or "")
    if provider is None:
        return None
    import genai_prices  # Slow to import, and of no use for local models.

    tokens = genai_prices.Usage(
        input_tokens=usage.input,
        output_tokens=usage.output,
        cache_read_tokens=usage.cached,
        cache_write_tokens=usage.cache_write,
    )
    try:
        return float(genai_prices.calc_price(tokens, model.name, provider_id=provider).total_price)
    except (LookupError, ValueError):  # Such as more cached tokens than input tokens.
        return None


@cache
def _provider(name: str, base_url: str) -> str | None:
    addresses: list[str | None] = [] if base_url.startswith(_LOCAL) else [base_url]
    if name.startswith(_SOLD_ONLY) and not name.startswith(_OPEN):
        addresses.append(None)
    for address in addresses:
        import genai_prices

        try:
            return genai_prices.calc_price(genai_prices.Usage(), name, provider_api_url=address).provider.id
        except LookupError:
            continue
    return None
