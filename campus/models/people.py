import re

from django.db import models

from .records import Record, RecordQuerySet, agree, folded
from .sources import Source

NOT_NAMES = {"dr", "prof", "professor", "mr", "mrs", "ms", "jr", "sr", "ii", "iii", "phd", "edd", "mba", "pe"}


class Person(Record):
    kind = "people"

    name = models.TextField()
    title = models.TextField(blank=True)
    department = models.TextField(blank=True)
    email = models.TextField("e-mail", blank=True)
    phone = models.TextField(blank=True)
    office = models.TextField(blank=True)
    office_hours = models.TextField(blank=True)

    objects = RecordQuerySet["Person"].as_manager()

    class Meta:
        verbose_name_plural = "people"

    def __str__(self) -> str:
        return self.name

    @property
    def name_words(self) -> list[str]:
        """Given names, then the family name, without titles and degrees."""
        before, _, after = re.sub(r"\([^()]*\)", "", self.name).replace(".", "").partition(",")
        words = [word for word in folded(before).split() if word not in NOT_NAMES]
        if len(words) == 1:  # "Doe, Jane"
            words = [word for word in folded(after).split() if word not in NOT_NAMES] + words
        return words or [folded(self.name)]

    @property
    def own_mailbox(self) -> str:
        """The address before its @, if made from the name: an office's address identifies nobody."""
        mailbox, words = self.email.partition("@")[0], self.name_words
        initials = rf"{re.escape(words[0][:1])}[a-z]?{re.escape(words[-1][:1])}\d+"
        named = any(word[:4] in mailbox for word in words if len(word) > 1)
        return mailbox if named or re.fullmatch(initials, mailbox) else ""

    def identity(self) -> str:
        return " ".join(self.name_words)

    def is_same_as(self, namesake: "Person") -> bool:
        return agree(self.email, namesake.email)

    def merge_key(self) -> str:
        return self.name_words[-1]

    def normalise(self) -> None:
        super().normalise()
        self.email = self.email.lower()

    @classmethod
    def clusters(cls, rows: list["Person"]) -> list[list["Person"]]:
        """Of one family name: the same mailbox is one person, and so is a given name that only one has."""
        found: dict[str, list[Person]] = {}
        for row in rows:
            if row.own_mailbox:
                found.setdefault(row.own_mailbox, []).append(row)
        for row in rows:
            if not row.own_mailbox:
                given = row.name_words[0]
                namesakes = [same for same in found.values() if any(given == r.name_words[0] for r in same)]
                (namesakes[0] if len(namesakes) == 1 else found.setdefault(f" {given}", [])).append(row)
        return [sorted(same, key=rows.index) for same in found.values()]

    @property
    def conflicts(self) -> dict[str, list["Person"]]:
        """On a merged record: for `phone` and `office`, one record for each value that pages disagree on."""
        conflicts = {}
        for name, same in (("phone", _same_phone), ("office", _same_office)):
            best = self.row_for(name)
            if name in best.corrected or best.source.kind != Source.Kind.PAGE:
                continue
            differing: list[Person] = []
            for row in self.rows:
                value = getattr(row, name)
                if value and not any(same(value, getattr(other, name)) for other in differing):
                    differing.append(row)
            if len(differing) > 1:
                conflicts[name] = differing
        return conflicts


def _same_phone(one: str, other: str) -> bool:
    """An extension agrees with the full number that ends in it."""
    short, long = sorted((re.sub(r"\D", "", one), re.sub(r"\D", "", other)), key=len)
    return short in long


def _same_office(one: str, other: str) -> bool:
    """`8-49` agrees with `Building 8, Room 49`, and with `Room 49`."""
    parts = [set(re.findall(r"[1-9]\d*", office)) or set(folded(office).split()) for office in (one, other)]
    return parts[0] <= parts[1] or parts[1] <= parts[0]
