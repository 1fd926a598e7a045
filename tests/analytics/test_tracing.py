import pytest
from opentelemetry import trace

from analytics import tracing
from chat.tracing import tracer
from tests.chat.conftest import PARKING_URL, QUESTION

from .collector import LANGFUSE_OTLP, OTLP, attributes


@pytest.fixture
def flush(collector, settings, monkeypatch):
    """Export to the collector for one test, though a process can be given its provider only once."""
    for name, value in (collector.langfuse | {"OTLP_TRACES_URL": collector.url + OTLP}).items():
        setattr(settings, name, value)
    providers = []
    monkeypatch.setattr(trace, "set_tracer_provider", providers.append)
    tracing.start_exporting()
    monkeypatch.setattr(tracer, "_real_tracer", providers[0].get_tracer("broncobot.chat"))
    yield providers[0].force_flush
    providers[0].shutdown()


def test_an_answer_is_one_trace_with_its_model_calls_and_tools(student, parking, use_model, collector, flush):
    use_model()
    student.ask()
    flush()
    for spans in (collector.spans[OTLP], collector.spans[LANGFUSE_OTLP]):
        assert [span.name.split()[0] for span in spans] == ["execute_tool", "chat", "answer"]
        tool, call, answer = spans
        assert {(s.trace_id, s.parent_span_id) for s in spans[:2]} == {(answer.trace_id, answer.span_id)}
        assert attributes(tool)["gen_ai.tool.name"] == "search_corpus"
        assert attributes(call)["gen_ai.usage.input_tokens"] > 0
        cost = attributes(call)["gen_ai.usage.cost"]
        assert 0 < cost == pytest.approx(attributes(answer)["broncobot.answer.cost"])


def test_an_evaluation_sends_no_trace(parking, evaluate, collector, flush):
    evaluate([{"question": QUESTION, "urls": [PARKING_URL], "answers": ["$231"]}])
    flush()
    assert not collector.called.is_set()
