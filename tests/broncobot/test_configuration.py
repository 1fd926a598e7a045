import json
import logging
import re
import shutil
import socket
import subprocess

import pytest
from django.core.management import call_command
from django.core.management.base import SystemCheckError

from broncobot.logs import JsonFormatter
from tests.deployment.topology import ROOT, program
from tests.running import Installation


def refusal(home, command, **environment):
    result = Installation(home, **environment).run(command, check=False)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    assert "hunter2" not in result.stderr
    return result.stderr


def test_the_deployment_checks_are_clean_behind_https(tmp_path):
    site = Installation(tmp_path / "home", BRONCOBOT_URL="https://ask.example.edu")
    assert "no issues (2 silenced)" in site.run("check", "--deploy").stdout


def test_every_setting_that_cannot_be_read_is_named_at_once(tmp_path):
    wrong = {
        "PORT": "70000",
        "LLM_TIMEOUT": "nan",
        "LLM_DAILY_QUESTIONS": "2,000",
        "BRONCOBOT_URL": "ask.example.edu",
        "DATABASE_URL": "postgresql://user:hunter2/@127.0.0.1/name",
        "REDIS_URL": "127.0.0.1",
        "EMBEDDING_PROVIDER": "gemni",
    }
    said = refusal(tmp_path / "home", "serve", **wrong)
    assert [name for name in wrong if name not in said] == []
    assert said.count("HINT") == len(wrong)


def test_servers_that_cannot_be_reached_get_a_hint(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        at = f"hunter2@127.0.0.1:{closed.getsockname()[1]}"
        said = refusal(
            tmp_path / "home", "web", DATABASE_URL=f"postgres://u:{at}/db", REDIS_URL=f"redis://:{at}"
        )
    assert re.search(r"DATABASE_URL cannot be reached: .*refused", said)
    assert re.search(r"REDIS_URL cannot be reached: .*refused", said)


def test_a_home_that_cannot_be_used_gets_a_hint(tmp_path):
    (tmp_path / "file").touch()
    assert "Set BRONCOBOT_HOME" in refusal(tmp_path / "file", "serve")


@pytest.mark.parametrize(("provider", "key"), [("gemini", "GOOGLE_API_KEY"), ("openai", "OPENAI_API_KEY")])
def test_a_hosted_embedder_needs_its_key(settings, provider, key):
    settings.EMBEDDING_PROVIDER = provider
    with pytest.raises(SystemCheckError, match=key):
        call_command("check", tags=["settings"])


def test_secrets_are_masked_in_logs(monkeypatch):
    monkeypatch.setenv("LLM_API_KEY", "sk-12345678")
    record = logging.makeLogRecord({"msg": "sk-12345678 redis://:p@ss@host password='a b' host=db"})
    assert (
        json.loads(JsonFormatter().format(record))["message"] == "*** redis://:***@host password=*** host=db"
    )


def test_no_migration_is_missing(db):
    call_command("makemigrations", "--check", "--dry-run")


@pytest.mark.parametrize(("file", "form"), [(".env.example", "# {}="), ("docs/settings.md", "`{}`")])
def test_every_setting_is_listed(file, form):
    source = "".join(path.read_text() for path in (ROOT / "broncobot/settings").glob("*.py"))
    names = set(re.findall(r'(?:env(?:\.\w+)?|number|url)\(\s*"([A-Z_]+)"', source))
    assert {"PORT", "DATABASE_URL", "LLM_MODEL"} <= names
    assert {name for name in names if form.format(name) not in (ROOT / file).read_text()} == set()


def test_the_compose_file_is_valid_and_checks_every_service(tmp_path):
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)
    shutil.copy(ROOT / ".env.example", tmp_path / ".env")
    command = [program("docker-compose"), "config", "--format=json"]
    services = json.loads(subprocess.check_output(command, cwd=tmp_path))["services"]
    assert set(services) == {"web", "worker", "beat", "postgres", "redis"}
    assert all(service["healthcheck"]["test"] for service in services.values())
    assert [name for name, service in services.items() if "ports" in service] == ["web"]
    assert services["web"]["environment"]["DATABASE_URL"].endswith("@postgres/broncobot")
    assert "host.docker.internal" in str(services["worker"]["extra_hosts"])

    (tmp_path / ".env").write_text("DATABASE_URL=postgresql://db.example.edu/bot")
    services = json.loads(subprocess.check_output(command, cwd=tmp_path))["services"]
    assert services["web"]["environment"]["DATABASE_URL"] == "postgresql://db.example.edu/bot"
