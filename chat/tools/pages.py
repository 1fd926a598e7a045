"""The tools that read the campus's pages."""

from dataclasses import replace
from typing import Self

from django.utils.translation import gettext_noop
from pydantic import Field, model_validator

from campus.models import OfficeKind
from chat.standards.focus import focus_on
from corpus.addresses import is_web_address, page_key
from corpus.language.audiences import AUDIENCES
from corpus.models import Document, State
from corpus.search import Focus, read_on, search

from .base import Passage, Tool, ToolArguments, ToolResult

LARGEST_ID = 2**31 - 1


class SearchArguments(ToolArguments):
    query: str = Field(min_length=1, description="A question that stands alone, in the site's language.")
    office: str = Field(
        "", description="Prefer this office's pages.", json_schema_extra={"enum": ["", *OfficeKind.values]}
    )
    audience: str = Field(
        "",
        description="Whose rule is wanted, if not the ordinary student's.",
        json_schema_extra={"enum": ["", *AUDIENCES]},
    )
    term: str = Field("", max_length=40, description="Such as Fall 2026 or 2026-27, if not the current one.")


class ReadArguments(ToolArguments):
    page: int = Field(0, ge=0, le=LARGEST_ID, description="The `page` number of a passage.")
    position: int = Field(0, ge=0, le=LARGEST_ID, description="Where to start; 0 is the top of the page.")
    url: str = Field("", description="Instead of `page`: the target of a link in a passage.")

    @model_validator(mode="after")
    def _names_a_page(self) -> Self:
        if "page" not in self.model_fields_set and not is_web_address(self.url):
            raise ValueError("give a page number, or the target of a link")
        return self


def search_pages(query: str, focus: Focus | None = None, *, local_only: bool = False) -> ToolResult:
    """Also what any other tool returns when it finds nothing."""
    results = search(query, focus=focus or focus_on(query), local_only=local_only)
    return ToolResult({"mode": results.mode}, list(map(Passage.of, results.hits)), search=results)


def search_tool(focus: Focus, *, local_only: bool) -> Tool:
    """For a question that has been understood already."""
    return replace(SEARCH, run=lambda arguments: search_pages(arguments.query, focus, local_only=local_only))


def _search(arguments: SearchArguments) -> ToolResult:
    query = f"{arguments.query} {arguments.term}".strip()
    focus = focus_on(arguments.query)
    if arguments.office:
        focus = replace(focus, owners={arguments.office: 1.0})
    return search_pages(query, replace(focus, audiences=frozenset(filter(None, [arguments.audience]))))


def _read(arguments: ReadArguments) -> ToolResult:
    """Nothing is fetched: a link leads somewhere only if its page is stored."""
    page = arguments.page
    if not page and is_web_address(arguments.url):
        stored = Document.objects.filter(key=page_key(arguments.url), state=State.LIVE)
        page = next((original or pk for pk, original in stored.values_list("pk", "copy_of")), 0)
    return ToolResult(passages=list(map(Passage.of, read_on(page, arguments.position))))


SEARCH = Tool(
    "search_corpus",
    "Search the university's web pages and documents. Returns the best passages, each with a confidence "
    "(HIGH, MEDIUM or LOW) that it answers. Make one call for each separate thing you need.",
    SearchArguments,
    _search,
    activity=gettext_noop("Searching campus pages"),
)
READ = Tool(
    "read_page",
    "Read more of a page that a search found, or a stored page that a passage links to.",
    ReadArguments,
    _read,
    activity=gettext_noop("Reading a page"),
)
