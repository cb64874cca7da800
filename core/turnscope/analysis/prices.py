"""What a call cost, from genai-prices' offline tables. An unknown price is None, never zero."""

from functools import cache

from turnscope.trajectory.models import Model
from turnscope.trajectory.steps import Usage

# These vendors' models cost the same through any gateway. An open model on an unknown server may be free.
_SOLD_ONLY = ("gpt-", "chatgpt-", "o1", "o3", "o4", "claude-", "gemini-")
_OPEN = ("gpt-oss", "gpt-2", "gpt-j", "gpt-neo")
_LOCAL = ("http://127.", "http://localhost", "http://[::1]")


def has_price(model: Model) -> bool:
    """Reads the tables, so that the first reply need not wait for them."""
    return cost_of(model, Usage(input=1, output=1)) is not None


def published_window(model: Model) -> int | None:
    provider = None if model.is_practice else _provider(model.name, model.base_url or "")
    if provider is None:
        return None
    import genai_prices

    return genai_prices.calc_price(genai_prices.Usage(), model.name, provider_id=provider).model.context_window


def cost_of(model: Model, usage: Usage) -> float | None:
    if usage.input is None or usage.output is None:
        return None
    if price := model.price:
        rated = ((usage.cached or 0, price.cached), (usage.cache_write or 0, price.cache_write))
        plain = max(0, usage.input - sum(tokens for tokens, rate in rated if rate is not None))
        special = sum(tokens * rate for tokens, rate in rated if rate is not None)
        return (plain * price.input + special + usage.output * price.output) / 1e6
    if model.is_practice:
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
