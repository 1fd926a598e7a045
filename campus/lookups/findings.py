"""What a look-up returns: data for a program, cited sentences for a student, cards for the page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from campus.descriptions import key_of
from campus.models import Course, Program, Record
from corpus.citing import Passage
from corpus.models import Document

Json = dict[str, Any]


@dataclass(frozen=True)
class Statement:
    """A paragraph of Markdown, or a list item, and what it rests on."""

    markdown: str
    sources: Sequence[Passage] = ()


@dataclass(frozen=True)
class Finding:
    data: Json
    statements: Sequence[Statement]
    cards: list[Json]
    sure: bool = True
    """False if it is only the nearest thing on record, such as last year's date."""


def found(
    data: Json, statements: Sequence[Statement], cards: Iterable[Json] = (), *, sure: bool = True
) -> Finding:
    return Finding({"found": True} | data, statements, list(cards), sure)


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
