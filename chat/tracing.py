"""Spans go through the OpenTelemetry API alone, which does nothing until an SDK is configured."""

from opentelemetry import trace

tracer = trace.get_tracer("broncobot.chat")
