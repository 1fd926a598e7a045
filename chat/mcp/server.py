import json
from typing import Any

import mcp_types as types
from django.conf import settings
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.shared.exceptions import MCPError
from starlette.types import Receive, Scope, Send

from chat import lines
from chat.tools import BadArgumentsError
from chat.tools.registry import TOOLS, offered
from chat.workers import work

LARGEST_BODY = 64 * 1024
READ_ONLY = types.ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)


async def _list_tools(context: object, params: object) -> types.ListToolsResult:
    tools = [
        types.Tool(
            name=tool.name,
            description=tool.description,
            input_schema=tool.arguments.model_json_schema(),
            annotations=READ_ONLY,
        )
        for tool in await work(offered)
    ]
    return types.ListToolsResult(tools=tools)


async def _call_tool(context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
    if params.name not in TOOLS:
        raise MCPError(types.INVALID_PARAMS, f"There is no such tool. The tools are {', '.join(TOOLS)}.")
    try:
        async with lines.for_a_search.place(lines.NOBODY):
            call = await work(TOOLS[params.name].call, params.arguments or {})
    except BadArgumentsError as error:
        return types.CallToolResult(content=[types.TextContent(text=str(error))], is_error=True)
    body = call.result.as_json()
    del body["cards"]  # they repeat the data, for a page to draw
    text = json.dumps(body, ensure_ascii=False)
    return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=body)


def _server() -> Server[Any]:
    return Server(
        "broncobot",
        version=str(settings.SPECTACULAR_SETTINGS["VERSION"]),
        instructions="Read-only facts and pages of one university. Cite the `url` of the passages you use.",
        on_list_tools=_list_tools,
        on_call_tool=_call_tool,
    )


async def serve_stdio() -> None:
    server = _server()
    async with stdio_server() as (reading, writing):
        await server.run(reading, writing, server.create_initialization_options())


async def serve_request(scope: Scope, receive: Receive, send: Send) -> None:
    """Nothing outlives the request, so any of several servers can take the next one."""
    manager = StreamableHTTPSessionManager(
        _server(), json_response=True, stateless=True, max_request_body_size=LARGEST_BODY
    )
    async with manager.run():
        await manager.handle_request(scope, receive, send)
