"""Scholarships, grants and other aid."""

from typing import Literal
from urllib.parse import urlsplit

from django.utils.translation import gettext_noop
from pydantic import Field

from campus.models import Aid
from corpus.citing import Passage
from corpus.markup import escape

from .base import LookUp, ToolArguments
from .findings import Finding, Statement, cite, found, label_of, labelled, stated
from .indexes import Facts, Index
from .matching import initials, is_covered, spelt_out, stems, words
from .wording import brief, sentence

TYPES = stems("scholarship grant loan fellowship award waiver")
_GENERIC = stems("aid financial fund student major department college")
DETAILS = ("amount", "eligibility", "deadline")
MOST_TOLD, MOST_SHOWN = 6, 20


class Arguments(ToolArguments):
    query: str = Field(
        "", max_length=200, description="A name, or a field or kind of student: `engineering scholarships`."
    )
    detail: Literal["all", "amount", "eligibility", "deadline"] = "all"


class Awards(Index):
    model = Aid

    def __init__(self) -> None:
        self._all = [
            (aid, stems(aid.name), stems(aid.department, urlsplit(aid.link).path), stems(aid.eligibility))
            for aid in Aid.objects.live().order_by("name").merged()
        ]
        self._initials = {aid.department: initials(aid.department) for aid, *_ in self._all}

    def named(self, name: str, hints: str = "") -> list[Aid]:
        """Those with these words in their name. Each of the hints must fit somewhere in the record."""
        asked, others = stems(name) - TYPES - _GENERIC, stems(hints) - TYPES - _GENERIC
        matches = [
            (aid, own - TYPES - _GENERIC == asked)
            for aid, own, unit, rules in self._all
            if asked and asked <= own and all(is_covered(stem, own | unit | rules) for stem in others)
        ]
        return [aid for aid, whole in matches if whole] or [aid for aid, _ in matches]

    def about(self, query: str) -> list[Aid]:
        """Those that hold every word: first in the name or department, then in who may apply."""
        types, ranked = stems(query) & TYPES, []
        departments = [
            name for word in words(query) for name, short in self._initials.items() if word == short
        ]
        asked_in = {name: stems(spelt_out(query, name)) - TYPES - _GENERIC for name in ("", *departments)}
        for aid, name, unit, rules in self._all:
            asked = asked_in.get(aid.department, asked_in[""])
            everything = name | unit | rules
            if all(is_covered(stem, everything) for stem in asked) and (
                not types or types & (name | stems(aid.type))
            ):
                elsewhere = sum(not is_covered(stem, name | unit) for stem in asked)
                ranked.append(((elsewhere, not aid.amount, not aid.eligibility, not aid.deadline), aid))
        return [aid for _, aid in sorted(ranked, key=lambda pair: pair[0])]


def _source(aid: Aid, *fields: str) -> Passage:
    row = aid.row_for(*fields or DETAILS)
    values = stated(row, "name", "type", "department", *DETAILS, "description")
    return cite(row, labelled({name: brief(value, 700) for name, value in values.items()}))


def _in_full(aid: Aid, detail: str) -> list[Statement]:
    opening = f"**{escape(aid.name)}**" + (f" ({escape(aid.department)})" if aid.department else "")
    about = f": {sentence(brief(aid.description, 300))}" if aid.description and detail == "all" else ""
    values = stated(aid, *sorted(DETAILS, key=lambda name: name != detail))
    return [Statement(opening + about, [_source(aid, detail if detail != "all" else "description")])] + [
        Statement(f"- {label_of(name)}: {sentence(brief(value, 500))}", [_source(aid, name)])
        for name, value in values.items()
    ]


def _in_short(aid: Aid) -> Statement:
    parts = [brief(aid.amount, 60), aid.deadline and f"deadline {brief(aid.deadline, 60)}", aid.department]
    text = f"- **{escape(aid.name)}**: {escape('; '.join(filter(None, parts)))}"
    return Statement(text.rstrip(": "), [_source(aid)])


def _find(arguments: Arguments) -> Finding | None:
    matches = Facts()[Awards].about(arguments.query)
    if not any(arguments.detail == "all" or aid.states(arguments.detail) for aid in matches):
        return None
    data = [
        {
            name: brief(value, 200)
            for name, value in stated(aid, "name", "type", "department", *DETAILS).items()
        }
        for aid in matches[:MOST_SHOWN]
    ]
    if len(matches) <= 2:
        statements = [each for aid in matches for each in _in_full(aid, arguments.detail)]
        return found({"count": len(matches), "aid": data}, statements)
    opening = f"I have {len(matches)} on record that match" + (
        ", among them:" if matches[MOST_TOLD:] else ":"
    )
    statements = [Statement(opening), *map(_in_short, matches[:MOST_TOLD])]
    table = {
        "type": "table",
        "title": "Financial aid",
        "columns": ["Name", *map(label_of, DETAILS)],
        "rows": [[brief(each.get(name, ""), 120) for name in ("name", *DETAILS)] for each in data],
        "note": f"Showing {len(data)} of {len(matches)}" if len(data) < len(matches) else "",
    }
    return found({"count": len(matches), "aid": data}, statements, [table])


FIND = LookUp(
    "find_aid",
    "Scholarships, grants, loans and fellowships by name, field or who may apply: amounts and deadlines.",
    Arguments,
    _find,
    model=Aid,
    activity=gettext_noop("Looking up financial aid"),
    search_for="scholarship financial aid",
)
