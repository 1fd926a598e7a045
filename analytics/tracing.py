"""Sends the chat's spans to the configured collectors. With none, the SDK is not even imported."""

import os
from contextlib import AbstractContextManager

from django.conf import settings
from opentelemetry import trace

from . import langfuse

# Also the longest that a collector which is down can hold up a command's exit.
EXPORT_SECONDS = 3


def start_exporting() -> None:
    # With no headers of ours, the exporter reads OTEL_EXPORTER_OTLP_HEADERS.
    collectors: dict[str, dict[str, str] | None] = {}
    if settings.OTLP_TRACES_URL:
        collectors[settings.OTLP_TRACES_URL] = None
    if langfuse.is_configured():
        headers = langfuse.authorization() | {"x-langfuse-ingestion-version": "4"}
        collectors[langfuse.url("otel/v1/traces")] = headers
    if not collectors:
        return

    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import ReadableSpan, TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    class OwnSpans(BatchSpanProcessor):
        """A provider's SDK may trace its calls too, which would count their tokens twice."""

        def on_end(self, span: ReadableSpan) -> None:
            if span.instrumentation_scope and span.instrumentation_scope.name.startswith("broncobot."):
                super().on_end(span)

    service = os.environ.get("OTEL_SERVICE_NAME") or "broncobot"
    provider = TracerProvider(resource=Resource.create({"service.name": service}))
    for url, own_headers in collectors.items():
        exporter = OTLPSpanExporter(endpoint=url, headers=own_headers, timeout=EXPORT_SECONDS)
        # It exports on a thread of its own, and drops spans once its queue is full.
        provider.add_span_processor(OwnSpans(exporter))
    trace.set_tracer_provider(provider)


def untraced() -> AbstractContextManager[trace.Span]:
    """For answers that no student asked for: a span whose parent is not sampled is not sampled either."""
    parent = trace.SpanContext(1, 1, is_remote=False, trace_flags=trace.TraceFlags(trace.TraceFlags.DEFAULT))
    return trace.use_span(trace.NonRecordingSpan(parent))
