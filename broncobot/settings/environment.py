"""The environment, `.env` and the home folder, which the other settings modules read."""

import secrets
from pathlib import Path

import environ
from filelock import FileLock
from platformdirs import user_data_path

env = environ.Env()
if Path(".env").is_file():
    env.read_env(".env")

HOME = Path(env.str("BRONCOBOT_HOME", "") or user_data_path("broncobot")).expanduser().resolve()
HOME.mkdir(mode=0o700, parents=True, exist_ok=True)


def stored_secret_key() -> str:
    path = HOME / "secret_key"
    with FileLock(HOME / "secret_key.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()
