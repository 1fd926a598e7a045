"""Search and the tools."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from chat import limits
from chat.safety.redaction import redact
from chat.serializers import HitSerializer, SearchQuerySerializer, SearchResultsSerializer
from chat.standards.focus import focus_on
from chat.tools.registry import TOOLS, offered
from corpus.search import Results, search

from .base import REFUSALS, AsyncAPIView, valid

HIT_FIELDS = list(HitSerializer().fields)
OBJECT = {"type": "object", "additionalProperties": True}


class SearchView(AsyncAPIView):
    @extend_schema(
        operation_id="search",
        parameters=[SearchQuerySerializer],
        responses={200: SearchResultsSerializer, **REFUSALS},
    )
    async def get(self, request: Request) -> Response:
        """The passages that best match a query."""
        query = valid(SearchQuerySerializer, request.query_params.dict())

        def find() -> Results:
            text = redact(query["q"])
            return search(text, query["limit"], focus_on(text), rerank=query["rerank"])

        found = await limits.in_its_turn("search", self.client, find)
        results = [
            {name: getattr(hit, name) for name in HIT_FIELDS} | {"scope": str(hit.scope)}
            for hit in found.hits
        ]
        return Response({"mode": found.mode, "results": results})


class ToolListView(AsyncAPIView):
    @extend_schema(operation_id="list_tools", responses={200: OBJECT, **REFUSALS})
    async def get(self, request: Request) -> Response:
        """The tools that have data, each with the JSON Schema of its arguments."""
        tools = await limits.in_its_turn("tools", self.client, offered)
        return Response({"tools": [tool.describe() for tool in tools]})


class ToolView(AsyncAPIView):
    @extend_schema(request={"application/json": OBJECT}, responses={200: OBJECT, **REFUSALS})
    async def post(self, request: Request, name: str) -> Response:
        """Run one of the tools that the agent and MCP use."""
        if name not in TOOLS:
            raise limits.RefusedError(f"There is no such tool. The tools are {', '.join(TOOLS)}.", 404)
        arguments = request.data

        def run() -> dict[str, Any]:
            return TOOLS[name].call(arguments).result.as_json()

        return Response(await limits.in_its_turn("tools", self.client, run))
