"""Anthropic's Messages API, streamed."""

import json
import threading
import uuid

from .fake_script import Browse, Failure, Say, Seen, Think, Use, pieces

FIELDS = {"model", "max_tokens", "messages", "system", "tools", "tool_choice", "stream"}
FIELDS |= {"cache_control", "output_config"}
BLOCK_FIELDS = {
    "text": {"text", "citations"},
    "thinking": {"thinking", "signature"},
    "tool_use": {"id", "name", "input", "caller"},
    "server_tool_use": {"id", "name", "input", "caller"},
    "web_search_tool_result": {"tool_use_id", "content", "caller"},
    "search_result": {"source", "title", "content", "citations"},
    "tool_result": {"tool_use_id", "content", "is_error"},
}
THOUGHT = {"type": "thinking", "thinking": "I should look this up.", "signature": "c2lnbmVk"}
USAGE = {"input_tokens": 100, "cache_read_input_tokens": 1000, "cache_creation_input_tokens": 200}


def key(headers):
    given = headers["x-api-key"] or (headers["Authorization"] or "").removeprefix("Bearer ")
    return given if headers["anthropic-version"] else None


def error(status, message, code=None):
    kinds = {400: "invalid_request_error", 401: "authentication_error", 529: "overloaded_error"}
    return {"type": "error", "error": {"type": kinds.get(status, "api_error"), "message": message}}


def read(body):
    assert {"model", "max_tokens", "messages"} <= set(body) <= FIELDS, f"fields: {set(body)}"
    choice = body.get("tool_choice", {"type": "auto"})["type"]
    assert choice in ("auto", "none"), "forced tool choice is not supported"
    for tool in body.get("tools", []):
        assert tool.get("type") or tool["input_schema"]["type"] == "object", "input_schema must be an object"
    if "haiku-4-5" in body["model"]:
        assert "output_config" not in body, "This model does not support the effort parameter."
    assert body.get("tools") or "tool_choice" not in body, "tool_choice needs tools"
    messages = body["messages"]
    assert messages[0]["role"] == "user", "the first message must be the user's"
    seen = Seen(body, json.dumps(body.get("system")), [], [], [], 0, choice == "auto")
    unanswered = []
    for message in messages:
        content = message["content"]
        assert content, "messages must have content"
        if isinstance(content, str):
            assert not unanswered, "tool_use without a tool_result"
            seen.said += [content] * (message["role"] == "user")
            continue
        for block in content:
            assert set(block) - {"type"} <= BLOCK_FIELDS[block["type"]], f"extra inputs: {set(block)}"
            assert block.get("text") != "", "text blocks must not be empty"
        if message["role"] == "assistant":
            assert content[0] == THOUGHT, "thinking blocks must be passed back unchanged"
            assert "tools" in body, "tool_use blocks need tools"
            unanswered = [block["id"] for block in content if block["type"] == "tool_use"]
            seen.rounds += 1
        elif not unanswered:
            seen.results += [_text_of(block) for block in content if block["type"] == "search_result"]
            seen.said += [block["text"] for block in content if block["type"] == "text"]
        else:
            assert [block["tool_use_id"] for block in content] == unanswered, "tool_result ids do not match"
            unanswered = []
            for block in content:
                _read_result(block, seen)
    paused = isinstance(content, list) and content[-1]["type"] in (
        "server_tool_use",
        "web_search_tool_result",
    )
    assert messages[-1]["role"] == "user" or paused, "prefill is not supported"
    return seen


def _read_result(block, seen):
    if isinstance(block["content"], str):
        seen.errors += [block["content"]] * block["is_error"]
        return
    seen.results += map(_text_of, block["content"])


def _text_of(result):
    assert result["type"] == "search_result" and result["source"] and result["title"], "bad search_result"
    assert result["citations"] == {"enabled": True}, "citations must be on for all results or none"
    assert result["content"] and all(part["text"].strip() for part in result["content"]), "empty text"
    return "".join(part["text"] for part in result["content"])


def _event(kind, **data):
    return f"event: {kind}\ndata: {json.dumps({'type': kind, **data})}\n\n"


def _text(text, citation=None, cite_last=False):
    deltas = [{"type": "text_delta", "text": piece} for piece in pieces(text)]
    if citation:
        deltas.insert(len(deltas) if cite_last else 0, {"type": "citations_delta", "citation": citation})
    return {"type": "text", "text": ""} | ({"citations": []} if citation else {}), deltas


def _use(kind, name, arguments):
    deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in pieces(json.dumps(arguments))]
    return {"type": kind, "id": f"toolu_{uuid.uuid4().hex}", "name": name, "input": {}}, deltas


def _blocks(part):
    match part:
        case Say(text, cites, cite_last):
            citation = {
                "type": "search_result_location",
                "search_result_index": cites - 1,
                "cited_text": text,
            }
            citation |= {"source": "s", "title": "t", "start_block_index": 0, "end_block_index": 1}
            yield _text(text, cites and citation, cite_last)
        case Use(name, arguments):
            yield _use("tool_use", name, arguments)
        case Browse(url, found, text):
            yield (use := _use("server_tool_use", "web_search", {"query": "a web query"}))
            page = {"type": "web_search_result", "url": url, "title": "A web page", "encrypted_content": "x"}
            yield {"type": "web_search_tool_result", "tool_use_id": use[0]["id"], "content": [page]}, []
            citation = {"type": "web_search_result_location", "url": url, "title": "A web page"}
            if text:
                yield _text(text, citation | {"cited_text": found, "encrypted_index": "x"})


def events(reply):
    parts, ending = (reply.parts, reply.ending) if isinstance(reply, Failure) else (reply, "")
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": "claude", "content": []}
    yield _event(
        "message_start", message=message | {"stop_reason": None, "usage": USAGE | {"output_tokens": 1}}
    )
    yield _event("ping")
    thinking = [{"type": f"{name}_delta", name: THOUGHT[name]} for name in ("thinking", "signature")]
    index = 0
    for part in [None, *parts]:
        if isinstance(part, threading.Event):
            yield part
        if isinstance(part, Think):
            yield from [part.seconds / 20, _event("ping")] * 20
        opening = [({"type": "thinking", "thinking": "", "signature": ""}, thinking)]
        for block, deltas in _blocks(part) if part else opening:
            yield _event("content_block_start", index=index, content_block=block)
            yield from (_event("content_block_delta", index=index, delta=delta) for delta in deltas)
            yield _event("content_block_stop", index=index)
            index += 1
    if ending in ("cut", "silent", "error"):
        yield from {"cut": [None], "silent": [], "error": [_event("error", **error(529, "Overloaded"))]}[
            ending
        ]
        return
    usual = "tool_use" if any(isinstance(part, Use) for part in parts) else "end_turn"
    stop = {"length": "max_tokens", "refusal": "refusal", "pause": "pause_turn"}.get(ending, usual)
    searches = {
        "web_search_requests": sum(isinstance(part, Browse) for part in parts),
        "web_fetch_requests": 0,
    }
    usage = {"output_tokens": 50, "server_tool_use": searches}
    yield _event("message_delta", delta={"stop_reason": stop, "stop_sequence": None}, usage=usage)
    yield _event("message_stop")
