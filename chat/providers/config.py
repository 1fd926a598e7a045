"""The providers, and which of them the settings ask for."""

from dataclasses import dataclass, field

from django.conf import settings

# Ollama's default. It cuts a longer prompt without a word, and its compatible API cannot ask for more.
OWN_SERVER_CONTEXT = 4096


@dataclass(frozen=True)
class Provider:
    name: str
    key_setting: str
    dialogue: str
    """Its `Dialogue`, by name, since importing one imports its SDK."""
    model: str = ""
    """With no default model, the settings must give both the model and the address."""
    base_url: str | None = None
    prices: str = "2,10"
    """Dollars a million input and output tokens."""
    context: int = 32_000
    """Tokens. Enough for every round of an answer."""
    quirks: frozenset[str] = frozenset()
    """What its `Dialogue` would otherwise have to learn, or could not."""


CHAT_COMPLETIONS = "chat.providers.openai.ChatCompletions"
# In order of preference.
PROVIDERS = [
    Provider("anthropic", "ANTHROPIC_API_KEY", "chat.providers.claude.Claude", "claude-sonnet-5-6"),
    Provider(
        "openai",
        "OPENAI_API_KEY",
        CHAT_COMPLETIONS,
        "gpt-5.4-mini",
        prices="0.75,4.5",
        quirks=frozenset(["max_completion_tokens"]),
    ),
    Provider(
        "openrouter",
        "OPENROUTER_API_KEY",
        CHAT_COMPLETIONS,
        "openai/gpt-5.4-mini",
        "https://openrouter.ai/api/v1",
        "0.75,4.5",
    ),
    Provider("compatible", "LLM_API_KEY", CHAT_COMPLETIONS, quirks=frozenset(["ignores_tool_choice"])),
]


@dataclass(frozen=True)
class Config:
    provider: Provider
    key: str = field(repr=False)
    model: str
    base_url: str | None
    input_price: float
    output_price: float
    context: int
    prices_are_guessed: bool = False


def configured() -> Config | None:
    """None means quoted answers. Raises ValueError, with a hint, if the settings make no sense."""
    if not (provider := _chosen()):
        return None
    needed = [provider.key_setting] if provider.model else ["LLM_BASE_URL", "LLM_MODEL"]
    if missing := [name for name in needed if not getattr(settings, name)]:
        other = "" if settings.LLM_PROVIDER else " If LLM_BASE_URL is another's, name it in LLM_PROVIDER."
        raise ValueError(f"The provider {provider.name} needs {' and '.join(missing)}.{other}")
    key, model = getattr(settings, provider.key_setting), settings.LLM_MODEL or provider.model
    # A server that wants no key cannot send a bill. Any other is priced, or the cap would never trip.
    prices = settings.LLM_PRICES or (provider.prices if key else "0,0")
    try:
        input_price, output_price = map(float, prices.split(","))
    except ValueError:
        raise ValueError("LLM_PRICES is dollars a million input and output tokens, such as 2,10.") from None
    is_hosted = provider.model or (key and settings.LLM_BASE_URL.startswith("https:"))
    return Config(
        provider,
        key or "unused",  # the SDK insists on one
        model,
        settings.LLM_BASE_URL or provider.base_url,
        input_price,
        output_price,
        settings.LLM_CONTEXT or (provider.context if is_hosted else OWN_SERVER_CONTEXT),
        prices_are_guessed=bool(key and model != provider.model and not settings.LLM_PRICES),
    )


def _chosen() -> Provider | None:
    by_name = {provider.name: provider for provider in PROVIDERS}
    with_key = (provider.name for provider in PROVIDERS if getattr(settings, provider.key_setting))
    # A hosted provider's key that happens to be in the environment must not go to another's address.
    name = settings.LLM_PROVIDER or ("compatible" if settings.LLM_BASE_URL else next(with_key, "none"))
    if name != "none" and name not in by_name:
        raise ValueError(f"LLM_PROVIDER must be one of {', '.join(by_name)} or none.")
    return by_name.get(name)
