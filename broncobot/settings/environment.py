"""The environment, `.env` and the home folder, which the other settings modules read."""

import math
import secrets
from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

Number = TypeVar("Number", int, float)

# A hint for each setting that could not be read. A system check reports them and stops the start.
UNREADABLE_SETTINGS: dict[str, str] = {}

env = environ.Env()
if Path(".env").is_file():
    env.read_env(".env")

HOME = Path(env.str("BRONCOBOT_HOME", "") or user_data_path("broncobot")).expanduser().resolve()
try:
    HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
    (HOME / "secret_key.lock").touch()
except OSError as error:
    message = f"{HOME} cannot be used ({error.strerror}). Set BRONCOBOT_HOME to a writable folder."
    raise ImproperlyConfigured(message) from None


def stored_secret_key() -> str:
    path = HOME / "secret_key"
    with FileLock(HOME / "secret_key.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()


def number(name: str, default: Number, least: float = 0, most: float = math.inf) -> Number:
    """A setting of the default's type, whole or not."""
    if not (text := env.str(name, "").strip()):
        return default
    with suppress(ValueError, OverflowError):
        if least <= (value := type(default)(text)) <= most and math.isfinite(value):
            return value
    kind = "a whole number" if isinstance(default, int) else "a number"
    span = f"of {least} or more" if most == math.inf else f"from {least} to {most}"
    UNREADABLE_SETTINGS[name] = f"Write {kind} {span}, such as {default}."
    return default


def url(name: str, example: str, *schemes: str) -> str:
    text = env.str(name, "").strip()
    with suppress(ValueError):
        parts = urlsplit(text)
        if not text or (parts.scheme in schemes and parts.port != 0 and "://" in text):
            return text
    UNREADABLE_SETTINGS[name] = f"Write it like {example}, with special characters percent-encoded."
    return ""
