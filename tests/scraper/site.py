"""A website on loopback that a test can change between crawls."""

import hashlib
import select
import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Answer:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    type: str = "text/html; charset=utf-8"


@dataclass
class Hit:
    path: str
    headers: dict
    at: float
    status: int = 0


def html(title, text="", links=(), head=""):
    anchors = "".join(f'<a href="{link}">More</a> ' for link in links)
    return (
        f"<!doctype html><html><head><title>{title}</title>{head}</head><body><nav>{anchors}</nav>"
        f"<main><h1>{title}</h1><p>{text or f'Everything about {title}.'}</p></main></body></html>"
    )


def redirect(location, status=302):
    return Answer(status=status, headers={"Location": location})


class Site(dict):
    """Maps a path to HTML, an `Answer`, or a function of the `Hit`. `*` stands for every other path."""

    def __init__(self, tls=None):
        self.hits = []
        self.conditional = True
        self.tunnels = {}
        """As a proxy: the `Site` that it connects to for each host and port."""
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.site = self
        self.server.handle_error = lambda *args: None  # crawlers hang up when they are killed
        if tls:
            self.server.socket = tls.wrap_socket(self.server.socket, server_side=True)
        self.host = f"127.0.0.1:{self.server.server_port}"
        self.url = f"{'https' if tls else 'http'}://{self.host}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.server.shutdown()
        self.server.server_close()

    def hits_on(self, path):
        return [hit for hit in self.hits if hit.path == path]

    def fill(self, count):
        """A home page that links to /p0, /p1 and so on."""
        self.update({f"/p{n}": html(f"Topic {n}") for n in range(count)})
        self["/"] = html("Home", links=[f"/p{n}" for n in range(count)])


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        site = self.server.site
        hit = Hit(self.path, dict(self.headers), time.monotonic())
        site.hits.append(hit)
        names = (self.path, self.path.split("?")[0], "*")
        answer = next((site[name] for name in names if name in site), Answer("No such page", 404))
        answer = answer(hit) if callable(answer) else answer
        answer = answer if isinstance(answer, Answer) else Answer(answer)
        body = answer.body.encode() if isinstance(answer.body, str) else answer.body
        etag = f'"{hashlib.md5(body).hexdigest()}"'
        unchanged = site.conditional and answer.status == 200 and self.headers["If-None-Match"] == etag
        hit.status = 304 if unchanged else answer.status
        body = b"" if hit.status == 304 else body
        self.send_response(hit.status)
        headers = {"Content-Type": answer.type, "Content-Length": len(body), "ETag": etag, **answer.headers}
        for name, value in headers.items():
            self.send_header(name, value)
        self.close_connection = headers["Content-Length"] != len(body)
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(body)

    def do_CONNECT(self):
        site = self.server.site
        site.hits.append(Hit(self.path, dict(self.headers), time.monotonic()))
        self.close_connection = True
        if self.path not in site.tunnels:
            self.send_error(403)
            return
        with socket.create_connection(site.tunnels[self.path].server.server_address) as far:
            self.send_response(200)
            self.end_headers()
            other = {far: self.connection, self.connection: far}
            while data := (ready := select.select(other, [], [])[0][0]).recv(1 << 16):
                other[ready].sendall(data)

    def log_message(self, *args):
        pass


def pdf(text):
    """A one-page PDF."""
    stream = f"BT /F1 12 Tf 72 720 Td ({text}) Tj ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>",
        f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    body, table = "%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    return f"{body}{table}trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n".encode()
