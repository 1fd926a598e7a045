"""OpenAI's Chat Completions API, streamed."""

import json
import re
import threading
import uuid

from .fake_script import Failure, Say, Seen, Think, Use, pieces

FIELDS = {"model", "messages", "tools", "tool_choice", "stream", "stream_options"}
FIELDS |= {"max_tokens", "max_completion_tokens", "reasoning_effort"}
SIGNATURE = {"google": {"thought_signature": "c2lnbmVk"}}
THOUGHT = "I should look this up."
RESULT = re.compile(r"<result>\n\[\d+\] .*\n((?s:.*?))</result>")
USAGE = {"prompt_tokens": 1300, "completion_tokens": 50, "prompt_tokens_details": {"cached_tokens": 1000}}


def key(headers):
    return (headers["Authorization"] or "").removeprefix("Bearer ")


def error(status, message, code=None):
    kind = code or ("invalid_request_error" if status < 500 else "server_error")
    return {"error": {"message": message, "type": kind, "param": None, "code": code}}


def _check_the_models_own_rules(body):
    model, effort = body["model"], body.get("reasoning_effort")
    if model.startswith("gpt-"):
        assert "max_tokens" not in body, (
            "Unsupported parameter: 'max_tokens' is not supported with this model. "
            "Use 'max_completion_tokens' instead."
        )
    if model.startswith("gpt-6"):
        assert "tools" not in body or effort == "none", (
            f"Function tools with reasoning_effort are not supported for {model} in /v1/chat/completions. "
            "To use function tools, use /v1/responses or set reasoning_effort to 'none'."
        )
    if model == "gpt-6-always-reasoning":
        assert effort != "none", (
            "Unsupported value: 'reasoning_effort' does not support 'none' with this model."
        )
    if model.startswith("gemma"):
        assert "tools" not in body, f"registry.ollama.ai/library/{model} does not support tools"
    for message in (message for message in body["messages"] if "tool_calls" in message):
        if model.startswith("gemini"):
            signature = message["tool_calls"][0].get("extra_content")
            assert signature == SIGNATURE, (
                "Function call is missing a thought_signature in functionCall parts."
            )
        if model.startswith("deepseek"):
            assert message.get("reasoning_content") == THOUGHT, "The reasoning_content must be passed back."


def read(body):
    assert {"model", "messages"} <= set(body) <= FIELDS, f"fields: {set(body)}"
    assert body.get("tools") or not {"tools", "tool_choice"} & set(body), "tool_choice needs tools"
    _check_the_models_own_rules(body)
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
            seen.results += RESULT.findall(content)
            seen.errors += [content] * content.startswith("Error")
        elif "tool_calls" in message:
            assert message["tool_calls"], "tool_calls must not be empty"
            unanswered = [call["id"] for call in message["tool_calls"]]
            seen.rounds += 1
        elif role == "system":
            seen.system = content
        elif role == "user":
            seen.results += RESULT.findall(content)
            seen.said.append(RESULT.sub("", content).strip())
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
    yield from (_chunk({"reasoning_content": piece}) for piece in pieces(THOUGHT))
    calls = 0
    for part in parts:
        match part:
            case Say(text, cites):
                marked = f"{text.rstrip()} [{cites}]{text[len(text.rstrip()) :]}" if cites else text
                yield from (_chunk({"content": piece}) for piece in pieces(marked))
            case Use(name, arguments):
                call = {"index": calls, "id": f"call_{uuid.uuid4().hex}", "type": "function"}
                call |= {} if calls else {"extra_content": SIGNATURE}
                yield _chunk({"tool_calls": [call | {"function": {"name": name, "arguments": ""}}]})
                for piece in pieces(json.dumps(arguments)):
                    yield _chunk({"tool_calls": [{"index": calls, "function": {"arguments": piece}}]})
                calls += 1
            case Think(seconds):
                yield from [seconds / 20, ": PROCESSING\n\n"] * 20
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
