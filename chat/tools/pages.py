"""The tools that read the campus's pages."""

from dataclasses import replace

from pydantic import Field

from chat import workers
from corpus.search import read_on, search

from .base import Passage, Tool, ToolArguments, ToolResult

LARGEST_ID = 2**31 - 1


class SearchArguments(ToolArguments):
    query: str = Field(min_length=1, description="A question that stands alone, in the site's language.")


class ReadArguments(ToolArguments):
    page: int = Field(ge=0, le=LARGEST_ID, description="The `page` number of a passage.")
    position: int = Field(0, ge=0, le=LARGEST_ID, description="Where to start; 0 is the top of the page.")


def search_pages(query: str, *, local_only: bool = False) -> ToolResult:
    """Also what any other tool returns when it finds nothing."""
    results = search(query, rerank=not workers.is_busy(), local_only=local_only)
    return ToolResult({"mode": results.mode}, list(map(Passage.of, results.hits)), search=results)


def _read(arguments: ReadArguments) -> ToolResult:
    return ToolResult(passages=list(map(Passage.of, read_on(arguments.page, arguments.position))))


SEARCH = Tool(
    "search_corpus",
    "Search the university's web pages and documents. Returns the best passages, each with a confidence "
    "(HIGH, MEDIUM or LOW) that it answers. Make one call for each separate thing you need.",
    SearchArguments,
    lambda arguments: search_pages(arguments.query),
    activity="Searching campus pages",
)
LOCAL_SEARCH = replace(SEARCH, run=lambda arguments: search_pages(arguments.query, local_only=True))
READ = Tool(
    "read_page",
    "Read more of a page that a search found, when its passage is cut short or the answer should be nearby.",
    ReadArguments,
    _read,
    activity="Reading a page",
)
