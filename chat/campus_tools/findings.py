"""What a campus tool returns: data for a program, cited sentences for a student, cards for the page."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from campus.descriptions import key_of
from campus.models import Course, Program, Record
from chat.tools import Call, Passage, Tool, ToolArguments, ToolResult, search_pages
from corpus.models import Document

Json = dict[str, Any]


@dataclass(frozen=True)
class Statement:
    """A paragraph of Markdown, or a list item, and what it rests on."""

    markdown: str
    sources: Sequence[Passage] = ()


@dataclass(frozen=True)
class Finding(ToolResult):
    statements: Sequence[Statement] = ()
    sure: bool = True
    """False if it is only the nearest thing on record, such as last year's date."""


def found(
    data: Json, statements: Sequence[Statement], cards: Iterable[Json] = (), *, sure: bool = True
) -> Finding:
    return Finding({"found": True} | data, written(statements)[1], list(cards), None, statements, sure)


def written(statements: Iterable[Statement]) -> tuple[str, list[Passage]]:
    """The statements as one text with citation marks, and the sources that the marks count."""
    sources: dict[tuple[str, str], Passage] = {}
    text = ""
    for statement in statements:
        keys = [(source.url, source.title) for source in statement.sources]
        for key, source in zip(keys, statement.sources, strict=True):
            known = sources.setdefault(key, source)
            if source.text not in known.text:
                sources[key] = replace(known, text=f"{known.text}\n\n{source.text}")
        marks = "".join(f"[{number}]" for number, key in enumerate(sources, 1) if key in keys)
        text += "\n" if statement.markdown.startswith("- ") else "\n\n"
        text += f"{statement.markdown} {marks}".rstrip()
    return text.strip(), list(sources.values())


def cite(record: Record, text: str, title: str = "") -> Passage:
    url = record.link
    if not url and isinstance(record, Course | Program):
        page = Document.objects.filter(key=key_of(record)).only("url", "token").first()
        url = page.link if page else ""
    return Passage(title or record.source.label, text, url, record.updated_at)


def stated(record: Record, *names: str) -> Json:
    """Those of the fields that have a value."""
    return {name: getattr(record, name) for name in names if record.states(name)}


def labelled(values: Json) -> str:
    return "\n".join(f"{label_of(name)}: {value}" for name, value in values.items())


def label_of(name: str) -> str:
    return name.replace("_", " ").capitalize()


def record_card(label: str, title: str, fields: Json, url: str = "", **more: Any) -> Json:
    rows = [{"label": label_of(name), "value": value} for name, value in fields.items()]
    links = [{"label": "Open the page", "url": url}] if url else []
    return {"type": "record", "label": label, "title": title, "fields": rows, "links": links} | more


@dataclass(frozen=True)
class CampusTool(Tool):
    look_up: Callable[[Any], Finding | None] = field(kw_only=True)

    def attempt(self, **arguments: Any) -> Call | None:
        """For the router, which leaves searching to the pipeline: None if the records do not say."""
        quiet = replace(self, run=lambda checked: self.look_up(checked) or ToolResult())
        call = quiet.call(arguments)
        return call if isinstance(call.result, Finding) else None


def campus_tool(
    name: str,
    description: str,
    arguments: type[ToolArguments],
    look_up: Callable[[Any], Finding | None],
    *,
    model: type[Record],
    activity: str,
    search_for: str,
    otherwise: Json | None = None,
) -> CampusTool:
    """A tool that is offered where `model` has records, and searches the pages when they do not say."""

    def run(checked: ToolArguments) -> ToolResult:
        if finding := look_up(checked):
            return finding
        values = checked.model_dump(exclude_defaults=True).values()
        words = [word for value in values for word in (value if isinstance(value, list) else [value])]
        query = " ".join([*(word.replace("_", " ") for word in words if isinstance(word, str)), search_for])
        result = search_pages(query[:500])
        return replace(result, data={"found": False} | (otherwise or {}) | result.data)

    def available() -> bool:
        return model.objects.live().exists()  # type: ignore[attr-defined]

    return CampusTool(name, description, arguments, run, available, activity, look_up=look_up)
