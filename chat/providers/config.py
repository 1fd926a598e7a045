"""Which language model the settings ask for."""

from dataclasses import dataclass, field

from django.conf import settings

# In order of preference: the key's setting, then the default model, address and dollars a million tokens.
PROVIDERS = {
    "anthropic": ("ANTHROPIC_API_KEY", "claude-sonnet-5-6", None, "2,10"),
    "openai": ("OPENAI_API_KEY", "gpt-5.4-mini", None, "0.75,4.5"),
    "openrouter": ("OPENROUTER_API_KEY", "openai/gpt-5.4-mini", "https://openrouter.ai/api/v1", "0.75,4.5"),
    "compatible": ("LLM_API_KEY", "", None, "0,0"),
}


@dataclass(frozen=True)
class Config:
    provider: str
    key: str = field(repr=False)
    model: str
    base_url: str | None
    input_price: float
    output_price: float


def configured() -> Config | None:
    """None means quoted answers. Raises ValueError, with a hint, if the settings make no sense."""
    with_key = (name for name, (key, *_) in PROVIDERS.items() if getattr(settings, key))
    # A hosted provider's key that happens to be in the environment must not go to another's address.
    provider = settings.LLM_PROVIDER or ("compatible" if settings.LLM_BASE_URL else next(with_key, "none"))
    if provider == "none":
        return None
    if provider not in PROVIDERS:
        raise ValueError(f"LLM_PROVIDER must be one of {', '.join(PROVIDERS)} or none.")
    key_setting, model, base_url, prices = PROVIDERS[provider]
    needed = ["LLM_BASE_URL", "LLM_MODEL"] if provider == "compatible" else [key_setting]
    if missing := [name for name in needed if not getattr(settings, name)]:
        other = "" if settings.LLM_PROVIDER else " If LLM_BASE_URL is another's, name it in LLM_PROVIDER."
        raise ValueError(f"The provider {provider} needs {' and '.join(missing)}.{other}")
    try:
        input_price, output_price = map(float, (settings.LLM_PRICES or prices).split(","))
    except ValueError:
        raise ValueError("LLM_PRICES is dollars a million input and output tokens, such as 2,10.") from None
    key = getattr(settings, key_setting) or "unused"  # the SDK insists on one; Ollama ignores it
    model, base_url = settings.LLM_MODEL or model, settings.LLM_BASE_URL or base_url
    return Config(provider, key, model, base_url, input_price, output_price)
