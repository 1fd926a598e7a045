from typing import Any

from django.conf import settings
from django.core import checks

from . import clients, limits
from .providers.config import configured


def check_settings(**kwargs: Any) -> list[checks.CheckMessage]:
    problems: list[checks.CheckMessage] = []
    try:
        config = configured()
        if config and config.prices_are_guessed:
            guess = f"LLM_MODEL is taken to cost {config.input_price:g},{config.output_price:g}."
            hint = "Set LLM_PRICES to its dollars a million input and output tokens, or 0,0 if it is free."
            problems.append(checks.Warning(guess, hint, id="chat.W001"))
    except ValueError as error:
        problems.append(checks.Error("The language model is set up wrongly.", str(error), id="chat.E001"))
    try:
        if not limits.are_off():
            limits.parse_rate(settings.BRONCOBOT_RATE_LIMIT)
    except ValueError as error:
        hint = "Write a number for each second, minute, hour or day, such as 30/hour, or off."
        problems.append(checks.Error(f"BRONCOBOT_RATE_LIMIT: {error}.", hint, id="chat.E002"))
    try:
        for text in settings.BRONCOBOT_TRUSTED_PROXIES:
            clients.network(text)
    except ValueError as error:
        hint = "List addresses or networks, such as 10.0.0.5,192.0.2.0/24."
        problems.append(checks.Error(f"BRONCOBOT_TRUSTED_PROXIES: {error}.", hint, id="chat.E003"))
    if settings.BRONCOBOT_RETENTION_DAYS < 1:
        hint = "Set it to the number of days to keep a conversation after its last message."
        problems.append(checks.Error("BRONCOBOT_RETENTION_DAYS is less than 1.", hint, id="chat.E004"))
    return problems
