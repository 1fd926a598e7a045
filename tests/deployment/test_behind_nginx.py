import json
import subprocess
import sys
import threading
from pathlib import Path

from tests.chat import fake_anthropic
from tests.scraper.site import pdf

from .topology import SECRET_KEY, SERVICES

QUESTION = "How much is a semester parking permit for a car?"


def test_an_upload_through_one_server_is_found_and_downloaded_through_the_other_at_once(site):
    content = pdf("Kayaks are lent at the boathouse on Fridays, for two hours at a time.")
    assert site.upload(site.web1, "kayaks.pdf", content).status_code == 200
    best = site.web2.get("/api/search", params={"q": "kayaks boathouse"}).json()["results"][0]
    assert "Kayaks are lent" in best["text"]
    assert site.web2.get(best["url"]).content == content


def test_cookies_are_secure_and_plain_http_is_redirected_except_for_probes(site):
    assert all(cookie.secure for cookie in site.web1.cookies.jar)
    assert site.web1.get("/").headers["Strict-Transport-Security"] == "max-age=31536000"
    direct = f"http://127.0.0.1:{site.ports['web1']}"
    statuses = [site.web1.get(direct + path).status_code for path in ("/chat", "/api/tools", "/api/health")]
    assert statuses == [301, 301, 200]


def test_events_come_through_nginx_while_the_model_is_still_writing(site, monkeypatch):
    heard, in_time, events = threading.Event(), [], fake_anthropic.events

    def held_back(parts):
        if any(hasattr(part, "text") for part in parts):
            in_time.append(heard.wait(60))
        return events(parts)

    monkeypatch.setattr(fake_anthropic, "events", held_back)
    names, headers = [], {"Accept": "text/event-stream"}
    with site.web1.stream("POST", "/api/chat", json={"message": QUESTION}, headers=headers) as reply:
        for line in reply.iter_lines():
            if line.startswith("event: "):
                names.append(line.removeprefix("event: "))
                heard.set()
    assert in_time == [True]
    assert names[0] == "started"
    assert {"sentence", "answer"} <= set(names)


def test_schemathesis_finds_no_server_error(site, tmp_path):
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{site.web1.base_url}/api/schema"),
        *("--checks=not_a_server_error", "--max-examples=15", "--seed=1", "--phases=coverage,fuzzing"),
        *(f"--tls-verify={site.folder / 'certificate.pem'}", "--suppress-health-check=all"),
        "--request-timeout=120",
    ]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert site.query("SELECT count(*) FROM chat_answer")[0][0] > 2


def test_logs_are_json_with_no_question_token_or_secret(site):
    site.query("ALTER TABLE chat_answer ADD CONSTRAINT no_zebras CHECK (question !~ 'zebra') NOT VALID")
    try:  # PostgreSQL quotes the failing row in its error
        assert site.web1.post("/api/chat", json={"message": "Where do I park a zebra?"}).status_code == 500
    finally:
        site.query("ALTER TABLE chat_answer DROP CONSTRAINT no_zebras")
    site.web1.get("/api/search", params={"q": "zebra", "limit": "many"})
    site.web1.get("/api/conversations/zebra-token")
    logs = "".join(map(site.log, SERVICES))
    entries = [json.loads(line) for line in logs.splitlines()]
    assert [entry["message"] for entry in entries if entry.get("status") == 500] == ["POST /api/chat"]
    (cause,) = (entry for entry in entries if entry["logger"] == "chat.api.chat")
    assert cause["errors"][0]["type"] == "IntegrityError"
    assert not [word for word in ("zebra", SECRET_KEY, "test-key") if word in logs + site.log("nginx")]
