"""Faculty and staff: how to reach them, and when."""

from typing import Literal

from pydantic import Field, model_validator

from campus.models import Person
from chat.rendering import escape
from chat.tools import Passage, ToolArguments

from .directory import Directory
from .findings import (
    Finding,
    Json,
    Statement,
    campus_tool,
    cite,
    found,
    label_of,
    labelled,
    record_card,
    stated,
)
from .indexes import Facts

CONTACT = ("email", "phone", "office", "office_hours")
SHOWN_WITH = {"all": CONTACT, "office_hours": ("office_hours", "office")}
MOST_SHOWN = 4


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


def _statements(person: Person, detail: str, post: str) -> list[Statement]:
    row = next((row for row in person.rows if post and post.lower() in row.title.lower()), None)
    row = row or person.row_for("title" if detail == "all" else detail)
    role = ", ".join(filter(None, [row.title or person.title, row.department or person.department]))
    opening = f"**{escape(person.name)}**" + (f" ({escape(role)})" if role else "")
    statements = [Statement(opening, [_source(row)])]
    for name in stated(person, *SHOWN_WITH.get(detail, (detail,))):
        rows = person.conflicts.get(name) or [person.row_for(name)]
        values = " or ".join(escape("; ".join(getattr(row, name).splitlines())) for row in rows)
        note = " (the pages disagree)" if rows[1:] else ""
        statements.append(Statement(f"- {label_of(name)}: {values}{note}", list(map(_source, rows))))
    return statements


def _card(person: Person) -> Json:
    values = stated(person, *CONTACT)
    values |= {name: " or ".join(getattr(r, name) for r in rows) for name, rows in person.conflicts.items()}
    subtitle = ", ".join(filter(None, [person.title, person.department]))
    card = record_card("Person", person.name, values, person.link, subtitle=subtitle)
    if person.email:
        card["fields"][0]["url"] = f"mailto:{person.email}"
    return card


def _find(arguments: Arguments) -> Finding | None:
    directory = Facts()[Directory]
    if arguments.name:
        people = directory.named(arguments.name, arguments.department)
    else:
        people = directory.holding(arguments.post, arguments.department)
    # Leaving out a namesake who lacks the detail would pass another's off as theirs.
    if not any(arguments.detail == "all" or person.states(arguments.detail) for person in people):
        return None
    shown = people[:MOST_SHOWN]
    statements = [Statement(f"{len(people)} people match:")] if people[1:] else []
    statements += [each for person in shown for each in _statements(person, arguments.detail, arguments.post)]
    data = [
        stated(person, "name", "title", "department", *CONTACT)
        | {
            f"{name}_on_other_pages": [getattr(r, name) for r in rows[1:]]
            for name, rows in person.conflicts.items()
        }
        for person in shown
    ]
    cards = map(_card, shown) if arguments.detail != "all" else []
    return found({"count": len(people), "people": data}, statements, cards)


FIND = campus_tool(
    "find_person",
    "A member of the faculty or staff: title, department, e-mail, phone, office and office hours.",
    Arguments,
    _find,
    model=Person,
    activity="Checking the directory",
    search_for="contact",
)
