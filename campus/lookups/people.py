"""Faculty and staff: how to reach them, and when."""

import re
from typing import Literal

from django.utils.translation import gettext_noop
from pydantic import Field, model_validator

from campus.models import Person, Source
from campus.models.people import NOT_NAMES
from corpus.citing import Passage
from corpus.markup import escape

from .base import LookUp, ToolArguments
from .directory import Directory
from .findings import (
    Finding,
    Json,
    Statement,
    cite,
    found,
    label_of,
    labelled,
    record_card,
    stated,
)
from .indexes import Facts
from .matching import words

CONTACT = ("email", "phone", "office", "office_hours")
SHOWN_WITH = {"all": CONTACT, "office_hours": ("office_hours", "office")}
MOST_SHOWN, MOST_NAMED, MOST_SOURCES = 4, 12, 2


class Arguments(ToolArguments):
    name: str = Field("", max_length=200, description="A full or family name; it may be misspelt.")
    department: str = Field("", max_length=200, description="Tells namesakes apart, or goes with `post`.")
    post: str = Field("", max_length=200, description="Instead of a name: such as `chair` or `dean`.")
    detail: Literal["all", "email", "phone", "office", "office_hours"] = "all"

    @model_validator(mode="after")
    def _someone(self) -> "Arguments":
        if not self.name and not (self.post and self.department):
            raise ValueError("give a name, or a post and a department")
        return self


def _source(row: Person) -> Passage:
    return cite(row, labelled(stated(row, "name", "title", "department", *CONTACT)))


def _stating(person: Person, name: str) -> list[Person]:
    """The rows to tell: the trusted one, and any whose pages disagree with it."""
    best = person.row_for(name)
    if name == "office_hours" and best.source.kind == Source.Kind.PAGE and name not in best.corrected:
        differing = {
            re.sub(r"\D", "", row.office_hours): row for row in reversed(person.rows) if row.office_hours
        }
        return sorted(differing.values(), key=person.rows.index)[:2]
    return person.conflicts.get(name) or [best]


def _introduced(person: Person) -> str:
    role = ", ".join(filter(None, [person.title, person.department]))
    return f"**{escape(person.name)}**" + (f" ({escape(role)})" if role else "")


def _statements(person: Person, detail: str) -> list[Statement]:
    row = person.row_for("title" if detail == "all" else detail)
    statements = [Statement(_introduced(person), [_source(row)])]
    if lacking := detail != "all" and not person.states(detail):
        statements.append(Statement(f"- {label_of(detail)}: not listed"))
    for name in stated(person, *(CONTACT if lacking else SHOWN_WITH.get(detail, (detail,)))):
        rows = _stating(person, name)
        first, *others = (escape("; ".join(getattr(row, name).splitlines())) for row in rows)
        first = f"Room {first}" if name == "office" and first.isdigit() else first
        note = f" (another page says {' or '.join(others)})" if others else ""
        sources = rows if others else [row for row in person.rows if row.states(name)][:MOST_SOURCES]
        statements.append(Statement(f"- {label_of(name)}: {first}{note}", list(map(_source, sources))))
    return statements


def _card(person: Person) -> Json:
    values = stated(person, *CONTACT)
    values |= {name: " or ".join(getattr(r, name) for r in rows) for name, rows in person.conflicts.items()}
    subtitle = ", ".join(filter(None, [person.title, person.department]))
    card = record_card("Person", person.name, values, person.link, subtitle=subtitle)
    if person.email:
        card["fields"][0]["url"] = f"mailto:{person.email}"
    return card


def _which_one(people: list[Person]) -> Finding:
    statements = [Statement(f"{len(people)} people match. Ask again with the full name or the department:")]
    statements += [Statement(f"- {_introduced(each)}", [_source(each)]) for each in people[:MOST_NAMED]]
    data = [stated(person, "name", "title", "department") for person in people[:MOST_NAMED]]
    return found({"count": len(people), "people": data}, statements, sure=False)


def _find(arguments: Arguments) -> Finding | None:
    directory = Facts()[Directory]
    if arguments.name:
        people = directory.named(arguments.name, arguments.department)
    else:
        people = directory.holding(arguments.post, arguments.department)
    # Leaving out a namesake who lacks the detail would pass another's off as theirs.
    listed = any(arguments.detail == "all" or person.states(arguments.detail) for person in people)
    if not people:
        return None
    if len(people) > MOST_SHOWN:
        return _which_one(people)
    shown = sorted(
        people, key=lambda person: arguments.detail != "all" and not person.states(arguments.detail)
    )
    statements = [Statement(f"{len(people)} people match:")] if people[1:] else []
    spelt = {word for row in shown[0].rows for word in words(row.name)} | NOT_NAMES
    if not people[1:] and any(word not in spelt for word in words(arguments.name) if len(word) > 1):
        statements = [Statement("The closest name in the directory:")]
    statements += [each for person in shown for each in _statements(person, arguments.detail)]
    data = [
        stated(person, "name", "title", "department", *CONTACT)
        | {
            f"{name}_on_other_pages": [getattr(r, name) for r in rows[1:]]
            for name, rows in person.conflicts.items()
        }
        for person in shown
    ]
    cards = map(_card, shown) if arguments.detail != "all" and not people[1:] else []
    return found({"count": len(people), "people": data}, statements, cards, sure=listed)


FIND = LookUp(
    "find_person",
    "A member of the faculty or staff: title, department, e-mail, phone, office and office hours.",
    Arguments,
    _find,
    model=Person,
    activity=gettext_noop("Checking the directory"),
    search_for="contact",
)
