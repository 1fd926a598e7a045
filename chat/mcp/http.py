"""`/mcp`. Django's middleware never sees it, so it checks the host, the token and the rate itself."""

import asyncio
import importlib
import secrets
from collections.abc import Awaitable, Callable

from django.conf import settings
from django.http.request import split_domain_port, validate_host
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send

from chat import limits, lines
from chat.clients import Client, client_address
from chat.workers import quick

Application = Callable[..., Awaitable[None]]
SERVER_ERROR = -32000  # the JSON-RPC code that is left to servers


def with_mcp(site: Application) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        is_mcp = scope["type"] == "http" and scope["path"] == "/mcp"
        await (_serve if is_mcp else site)(scope, receive, send)

    return application


async def _serve(scope: Scope, receive: Receive, send: Send) -> None:
    try:
        await _admit(scope)
    except limits.RefusedError as refusal:
        body = {"jsonrpc": "2.0", "id": None, "error": {"code": SERVER_ERROR, "message": refusal.message}}
        headers = {"WWW-Authenticate": "Bearer"} if refusal.status == 401 else refusal.headers
        await JSONResponse(body, refusal.status, headers)(scope, receive, send)
        return
    server = await asyncio.to_thread(importlib.import_module, "chat.mcp.server")
    await server.serve_request(scope, receive, send)


async def _admit(scope: Scope) -> None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        raise limits.RefusedError("This host is not in ALLOWED_HOSTS.", 400)
    if "origin" in headers and headers["origin"].partition("://")[2].lower() != host.lower():
        raise limits.RefusedError("Pages of other sites may not call this server.", 403)
    limits.check_load(lines.NOBODY)  # all its calls stand in line as one asker's
    peer = scope["client"][0] if scope.get("client") else None
    address = client_address(peer, ",".join(headers.getlist("x-forwarded-for")))
    await quick(limits.count, "tools", Client(address))  # before the token, so that guesses count too
    if token := settings.BRONCOBOT_MCP_TOKEN:
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not secrets.compare_digest(given.strip().encode(), token.encode()):
            raise limits.RefusedError("Send the token as `Authorization: Bearer TOKEN`.", 401)
