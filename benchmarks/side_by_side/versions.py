"""Runs one version of BroncoBot as its users do."""

import os
import runpy
import secrets
import subprocess
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
import psycopg

from broncobot import postgres
from tests.running import MANAGE, Installation, Server, free_port, wait_until

RELEASE = "b19e303"
SECRET_KEY = secrets.token_hex(32)
LOADED = "site-is-loaded"
LOADING_SECONDS = 4 * 3600

Figures = Iterator[tuple[str, float]]


@dataclass
class Version:
    name: str
    code: Path
    python: Path
    options: Namespace

    @property
    def home(self) -> Path:
        """The one that holds the whole site."""
        return self.options.folder / f"{self.name}-home"

    @contextmanager
    def installed(self, home: Path | None = None, **environment: str) -> Iterator[Installation]:
        home = home or self.home
        environment = {
            "PYTHONPATH": str(self.code),
            "LLM_PROVIDER": "none",
            "SECRET_KEY": SECRET_KEY,
            **environment,
        }
        with _database(home, self.options.postgres, self.code) as url:
            yield Installation(home, self.code / MANAGE.name, self.python, DATABASE_URL=url, **environment)


def this_checkout(options: Namespace) -> Version:
    return Version("current", MANAGE.parent, Path(sys.executable), options)


def release(options: Namespace) -> Version:
    if not (code := options.folder / RELEASE).exists():
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", MANAGE.parent, code], check=True)
        subprocess.run(["git", "checkout", "--quiet", RELEASE], cwd=code, check=True)
    # Its own packages, at the versions that it was released with.
    subprocess.run(["make", "--silent", "setup", f"PYTHON={sys.executable}"], cwd=code, check=True)
    return Version("release", code, code / ".venv/bin/python", options)


def settle(server: Server) -> None:
    wait_until(lambda: server.call("/api/health")["pending"] == 0, LOADING_SECONDS, pause=3)


def connect(site: Installation) -> psycopg.Connection:
    address = site.environment["DATABASE_URL"] or postgres.EmbeddedPostgres(site.home).conninfo
    return psycopg.connect(address, autocommit=True)


def megabytes() -> float:
    """The proportional set size of all that the benchmark has running, the database included."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 1e6


@contextmanager
def _database(home: Path, programs: Path | None, code: Path) -> Iterator[str]:
    """Its address, which is empty for the embedded one. The other is given that one's settings."""
    if not programs:
        yield ""
        return
    data, port, as_user = home / "postgres", free_port(), postgres.AS_ORDINARY_USER * (os.geteuid() == 0)
    if not data.exists():
        initdb = [programs / "initdb", "-D", data, "-U", postgres.USER, *postgres.NEW_DATABASE]
        subprocess.run([*as_user, *initdb], check=True, capture_output=True)
    own = runpy.run_path(str(code / "broncobot" / "postgres.py"))["OPTIONS"]
    chosen = own | {"listen_addresses": "127.0.0.1", "port": port, "unix_socket_directories": ""}
    command = [
        *as_user,
        programs / "postgres",
        "-D",
        data,
        *(f"--{name}={to}" for name, to in chosen.items()),
    ]
    is_ready = [programs / "pg_isready", "-q", "-h127.0.0.1", f"-p{port}", "-U", postgres.USER]
    with (home / "postgres.log").open("a") as log, subprocess.Popen(command, stderr=log) as server:
        try:
            wait_until(lambda: subprocess.call(is_ready) == 0)
            yield f"postgresql://{postgres.USER}@127.0.0.1:{port}/{postgres.DATABASE}"
        finally:
            server.terminate()
