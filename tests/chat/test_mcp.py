import asyncio
import sys
import urllib.error
import urllib.request
from contextlib import asynccontextmanager

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from tests.running import MANAGE

TOKEN = "a-token-for-tests"
CATALOG = """# Computer science courses

## CS 110 - Programming (4 units)

Variables, loops and functions, for students who have never written a program.

## CS 210 - Data Structures (3 units)

Stacks, queues, trees and graphs, and how to choose among them.

Prerequisite: CS 110.
"""


@pytest.fixture(scope="module")
def site(install):
    site = install(
        BRONCOBOT_MCP_TOKEN=TOKEN, BRONCOBOT_RATE_LIMIT="30/hour", BRONCOBOT_TRUSTED_PROXIES="127.0.0.1"
    )
    (site.home.parent / "catalog.md").write_text(CATALOG)
    site.run("ingest", "catalog.md")
    return site


@pytest.fixture(scope="module")
def server(site):
    with site.serve() as server:
        server.wait_until_idle()
        yield server


@pytest.fixture
def url(server):
    return f"{server.url}/mcp"


@asynccontextmanager
async def over_http(url):
    async with (
        httpx2.AsyncClient(
            headers={"Authorization": f"Bearer {TOKEN}"}, timeout=120, trust_env=False
        ) as http,
        streamable_http_client(url, http_client=http) as streams,
    ):
        yield streams


async def use_the_tools(transport, **options):
    async with Client(transport, **options) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        verdict = await client.call_tool("check_eligibility", {"course": "cs210", "completed": []})
        refusal = await client.call_tool("check_eligibility", {"course": "cs210", "completed": 7})
    assert {"search_corpus", "check_eligibility"} <= set(tools)
    assert "find_sections" not in tools
    assert all(tool.annotations.read_only_hint for tool in tools.values())
    assert (verdict.structured_content["eligible"], verdict.structured_content["missing"]) == (
        "no",
        ["CS 110"],
    )
    assert refusal.is_error
    assert refusal.content[0].text.startswith("completed:")


def status_of(url, body=b"{}", **headers):
    headers = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"} | headers
    try:
        return urllib.request.urlopen(urllib.request.Request(url, body, headers), timeout=120).status
    except urllib.error.HTTPError as error:
        return error.code


def test_a_running_server_extracts_the_facts_of_a_page_by_itself(server):
    assert server.call("/api/tools/look_up_course", {"course": "CS 210"})["courses"][0]["units"] == "3"


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_official_client_uses_the_tools_over_http(url, mode):
    asyncio.run(use_the_tools(over_http(url), mode=mode))


def test_the_official_client_uses_the_tools_over_stdio(site, server):
    command = StdioServerParameters(command=sys.executable, args=[str(MANAGE), "mcp"], env=site.environment)
    asyncio.run(use_the_tools(command))


def test_a_wrong_token_another_site_and_a_huge_body_are_refused(url):
    token = {"Authorization": f"Bearer {TOKEN}"}
    assert status_of(url) == status_of(url, Authorization="Bearer é") == 401
    assert status_of(url, Origin="https://elsewhere.example", **token) == 403
    assert status_of(url, Host="elsewhere.example", **token) == 400
    assert status_of(url, b" " * 70_000, **token) == 413


def test_requests_past_the_rate_limit_are_refused(url):
    statuses = (status_of(url, **{"X-Forwarded-For": "203.0.113.9"}) for _ in range(1000))
    assert next(status for status in statuses if status != 401) == 429
