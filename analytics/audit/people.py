"""Phones and offices on which the pages about one person disagree."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations

from campus.models import AuditFinding, Person, Source
from campus.models.audit import Excerpt
from corpus.language.values import read_values

from .claims import CONTACTS
from .statements import Statement

MEASURES = {"phone": "phone", "office": "room"}
# A post has its own desk and line, beside those of the person who holds it.
_POST = re.compile(r"\b(?:chair|dean|director(?!y|ies)|coordinator|president|provost)", re.IGNORECASE)
MOST_ON_ONE_LINE = 2


class People:
    def __init__(self) -> None:
        self._people = Person.objects.live().filter(source__kind=Source.Kind.PAGE).merged()
        rows = [row for person in self._people for row in person.rows]
        self._mailboxes = {row.email for row in rows if row.own_mailbox}
        self._phones = {(row.source.document_id, _key(row.phone)) for row in rows}
        self._holders = Counter(
            key for person in self._people for key in {_key(row.phone) for row in person.rows}
        )

    def own(self, statement: Statement) -> bool:
        """Whether it gives a person's contact, which their records compare better than its words would."""
        claim = statement.claim
        is_their_phone = (statement.page.id, claim.key) in self._phones
        is_beside_their_mailbox = not self._mailboxes.isdisjoint([claim.mailbox, claim.key])
        return claim.measure in (*CONTACTS, "hours") and (is_their_phone or is_beside_their_mailbox)

    def contradictions(self, current: set[int]) -> Iterator[AuditFinding]:
        for person in self._people:
            for field, rows in person.conflicts.items():
                rows = [row for row in rows if row.source.document_id in current]
                clashing = [pair for pair in combinations(rows, 2) if self._clash(field, *pair)]
                if rows := list(dict.fromkeys(chain(*clashing))):
                    yield AuditFinding(
                        kind=AuditFinding.Kind.CONTRADICTION,
                        subject=f"{field.capitalize()} of {person.name}",
                        person=person.group,
                        excerpts=[_excerpt(row, field) for row in rows],
                    )

    def _clash(self, field: str, one: Person, other: Person) -> bool:
        if _posts(one) != _posts(other):
            return False
        if field == "office":
            return re.sub(r"\W", "", one.office) != re.sub(r"\W", "", other.office)
        ours, theirs = _key(one.phone), _key(other.phone)
        # A department's main line is listed for everyone who has no other, and a mobile is a second phone.
        is_shared = max(self._holders[ours], self._holders[theirs]) > MOST_ON_ONE_LINE
        is_a_mobile = (ours + theirs).isdigit() and ours[:-4] != theirs[:-4] and ours[-4:] != theirs[-4:]
        return not is_shared and not is_a_mobile


def _posts(row: Person) -> frozenset[str]:
    return frozenset(_POST.findall(f"{row.title} {row.source.label} {row.source.url}".lower()))


def _key(value: str) -> str:
    return next((each.key for each in read_values(value)), value)


def _excerpt(row: Person, field: str) -> Excerpt:
    value, source = getattr(row, field), row.source
    return Excerpt(
        document=source.document_id or 0,
        url=source.url,
        title=source.label,
        section=row.name,
        text=value,
        value=value,
        measure=MEASURES[field],
        key=_key(value) if field == "phone" else value.replace(" ", ""),
    )
