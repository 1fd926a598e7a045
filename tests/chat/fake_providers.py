"""A loopback server that speaks Anthropic's Messages and OpenAI's Chat Completions, and refuses what they do.

`script(seen)` decides each reply, as a list of Say, Use and Browse, or a Failure. For a load test:

    python -m tests.chat.fake_providers PORT SECONDS     # with the settings of `FakeProvider.settings`
"""

import json
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from . import fake_anthropic, fake_openai
from .fake_script import KEY, Failure, quote_first


@dataclass
class FakeProvider:
    script: object = quote_first
    seconds: float = 0
    """How long each reply takes."""
    port: int = 0
    seen: list = field(default_factory=list)
    refused: list = field(default_factory=list)

    def __enter__(self):
        self.server = _Server(("127.0.0.1", self.port), _Handler)
        self.server.fake = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.server.shutdown()
        self.server.server_close()

    def settings(self, provider="anthropic"):
        """As Django settings or as the environment."""
        if provider == "compatible":
            url = f"{self.url}/v1"
            return {"LLM_PROVIDER": "", "LLM_BASE_URL": url, "LLM_MODEL": "llama", "LLM_API_KEY": KEY}
        path = "" if provider == "anthropic" else "/v1"
        return {"LLM_PROVIDER": provider, f"{provider.upper()}_API_KEY": KEY, "LLM_BASE_URL": self.url + path}


class _Server(ThreadingHTTPServer):
    request_queue_size = 512
    block_on_close = False


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *arguments):
        pass

    def do_POST(self):
        fake = self.server.fake
        api = {"/v1/messages": fake_anthropic, "/v1/chat/completions": fake_openai}[self.path]
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if api.key(self.headers) != KEY:
            return self.fail(api, 401, "invalid key")
        try:
            seen = api.read(body)
        except AssertionError as problem:
            fake.refused.append(said := str(problem).partition("\n")[0])
            return self.fail(api, 400, said)
        fake.seen.append(seen)
        parts = fake.script(seen)
        if isinstance(parts, Failure) and parts.status:
            return self.fail(api, parts.status, parts.message, parts.code, parts.retry_after)
        with suppress(ConnectionError):
            self.stream(list(api.events(parts)), fake.seconds)
        return None

    def fail(self, api, status, message, code=None, retry_after=0.001):
        body = json.dumps(api.error(status, message, code)).encode()
        self.send_response(status)
        for header in [
            ("Content-Type", "application/json"),
            ("Content-Length", len(body)),
            ("retry-after", retry_after),
        ]:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def stream(self, events, seconds):
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        for event in events:
            if isinstance(event, threading.Event):
                event.wait(60)
            elif isinstance(event, float):
                time.sleep(event)
            elif event is None:
                self.close_connection = True
                return
            else:
                self.wfile.write(b"%x\r\n%s\r\n" % (len(event.encode()), event.encode()))
                time.sleep(seconds / len(events))
        self.wfile.write(b"0\r\n\r\n")


if __name__ == "__main__":
    with FakeProvider(port=int(sys.argv[1]), seconds=float(sys.argv[2])) as running:
        print(running.url, flush=True)
        threading.Event().wait()
