"""A loopback server that takes OTLP over HTTP, and Langfuse's scores."""

import base64
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

OTLP, LANGFUSE_OTLP, SCORES = "/v1/traces", "/api/public/otel/v1/traces", "/api/public/scores"


class Collector(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.langfuse = {
            "LANGFUSE_BASE_URL": self.url,
            "LANGFUSE_PUBLIC_KEY": "pk",
            "LANGFUSE_SECRET_KEY": "sk",
        }
        self.spans = {OTLP: [], LANGFUSE_OTLP: []}
        self.scores = {}
        self.called, self.responding = threading.Event(), threading.Event()
        self.responding.set()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *error):
        self.responding.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, address):
        """A client that was kept waiting hangs up."""


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.called.set()
        self.server.responding.wait()
        self.send_response(self.take(body))
        self.send_header("Content-Length", "0")
        self.end_headers()

    def take(self, body):
        keys = "Basic " + base64.b64encode(b"pk:sk").decode()
        if self.path != OTLP and self.headers["Authorization"] != keys:
            return 401
        if self.path == SCORES and self.headers["Content-Type"] == "application/json":
            score = json.loads(body)
            self.server.scores[score["id"]] = (score["traceId"], score["name"], score["value"])
            return 200
        if self.path in self.server.spans and self.headers["Content-Type"] == "application/x-protobuf":
            for resource in ExportTraceServiceRequest.FromString(body).resource_spans:
                self.server.spans[self.path] += [
                    span for scope in resource.scope_spans for span in scope.spans
                ]
            return 200
        return 400


def attributes(span):
    return {pair.key: getattr(pair.value, pair.value.WhichOneof("value")) for pair in span.attributes}
