"""OpenAI's Chat Completions API, streamed."""

import json
import threading
import uuid

from .fake_script import Failure, Say, Seen, Use, pieces

FIELDS = {"model", "messages", "tools", "tool_choice", "stream", "stream_options"}
FIELDS |= {"max_tokens", "max_completion_tokens", "reasoning_effort"}
USAGE = {"prompt_tokens": 1300, "completion_tokens": 50, "prompt_tokens_details": {"cached_tokens": 1000}}


def key(headers):
    return (headers["Authorization"] or "").removeprefix("Bearer ")


def error(status, message):
    return {
        "error": {"message": message, "type": "invalid_request_error" if status < 500 else "server_error"}
    }


def read(body):
    assert {"model", "messages"} <= set(body) <= FIELDS, f"fields: {set(body)}"
    assert body.get("tools") or not {"tools", "tool_choice"} & set(body), "tool_choice needs tools"
    if body["model"].startswith("gpt-5"):
        assert "max_tokens" not in body, "use max_completion_tokens with this model"
        assert "tools" not in body or body.get("reasoning_effort") == "none", "tools with reasoning_effort"
    for tool in body.get("tools", []):
        assert tool["function"]["parameters"]["type"] == "object", "parameters must be an object"
    seen = Seen(body, "", [], [], [], 0, body.get("tool_choice") == "auto")
    unanswered = []
    for message in body["messages"]:
        role, content = message["role"], message["content"]
        assert isinstance(content, str) or message.get("tool_calls"), "content must be a string"
        assert bool(unanswered) == (role == "tool"), "each tool call must be followed by its tool message"
        if role == "tool":
            assert message["tool_call_id"] == unanswered.pop(0), "unknown tool_call_id"
            outcome = json.loads(content)
            seen.results += [result["text"] for result in outcome.get("results", [])]
            seen.errors += [outcome["error"]] if "error" in outcome else []
        elif "tool_calls" in message:
            assert message["tool_calls"], "tool_calls must not be empty"
            unanswered = [call["id"] for call in message["tool_calls"]]
            seen.rounds += 1
        elif role == "system":
            seen.system = content
        elif role == "user":
            seen.said.append(content)
    assert not unanswered, "each tool call must be followed by its tool message"
    return seen


def _chunk(delta=None, finish=None, **more):
    choices = [] if delta is None else [{"index": 0, "delta": delta, "finish_reason": finish}]
    chunk = {"id": "chatcmpl-1", "object": "chat.completion.chunk", "created": 1, "model": "gpt"}
    return f"data: {json.dumps(chunk | {'choices': choices} | more)}\n\n"


def events(reply):
    parts, ending = (reply.parts, reply.ending) if isinstance(reply, Failure) else (reply, "")
    yield ": PROCESSING\n\n"
    yield _chunk({"role": "assistant", "content": ""})
    calls = 0
    for part in parts:
        match part:
            case Say(text, cites):
                marked = f"{text.rstrip()} [{cites}]{text[len(text.rstrip()) :]}" if cites else text
                yield from (_chunk({"content": piece}) for piece in pieces(marked))
            case Use(name, arguments):
                call = {"index": calls, "id": f"call_{uuid.uuid4().hex}", "type": "function"}
                yield _chunk({"tool_calls": [call | {"function": {"name": name, "arguments": ""}}]})
                for piece in pieces(json.dumps(arguments)):
                    yield _chunk({"tool_calls": [{"index": calls, "function": {"arguments": piece}}]})
                calls += 1
            case threading.Event():
                yield part
    if ending in ("cut", "silent", "error"):
        yield from {"cut": [None], "silent": [], "error": [_chunk({}, "error", **error(502, "failed"))]}[
            ending
        ]
        return
    usual = "tool_calls" if calls else "stop"
    yield _chunk({}, {"length": "length", "refusal": "content_filter"}.get(ending, usual))
    yield _chunk(usage=USAGE | {"total_tokens": 1350})
    yield "data: [DONE]\n\n"
