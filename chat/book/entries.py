"""An entry joins a question, the site's draft for it, and what editors have decided."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import orjson
from django.db import models
from pydantic import TypeAdapter

from chat.models import Answer, CuratedAnswer, Draft
from chat.quoting import Quotation
from chat.standards.standard import Standard, standards
from corpus import sql
from corpus.keeping import kept
from corpus.models import Revision

QUOTATION = TypeAdapter(Quotation)


class State(models.TextChoices):
    HELD = "review", "Needs review"
    APPROVED = "approved"
    ANSWERED = "answered", "Answered from the site"
    RECORDS = "records", "Answered from campus facts"
    UNSURE = "unsure", "Not sure"
    DISAGREE = "disagree", "Pages disagree"
    SILENT = "silent", "The site does not say"
    WAITING = "waiting", "Waiting to be drafted"
    EXPIRED = "expired"
    OFF = "off", "Switched off"


GOOD = (State.APPROVED, State.ANSWERED, State.RECORDS)


@dataclass
class Entry:
    key: str
    standard: Standard | None
    curated: CuratedAnswer | None
    draft: Draft | None
    """Only one that is current."""
    today: date

    @property
    def question(self) -> str:
        return self.standard.asks if self.standard else str(self.curated)

    @property
    def office(self) -> str:
        return (self.curated and self.curated.office) or (self.standard.office if self.standard else "")

    @property
    def state(self) -> State:
        if self.curated and (decided := state_of(self.curated, self.today)):
            return decided
        return State(self.draft.state) if self.draft and self.draft.state else State.WAITING

    @property
    def is_rejected(self) -> bool:
        """Whether editors switched off the site's own answer."""
        return bool(self.curated and self.curated.off and not self.curated.answer)

    @cached_property
    def quotation(self) -> Quotation | None:
        return (
            QUOTATION.validate_python(self.draft.quotation) if self.draft and self.draft.quotation else None
        )


def state_of(curated: CuratedAnswer, today: date) -> State | None:
    """None leaves the entry to its draft."""
    if curated.off:
        return State.OFF
    if not curated.answer:
        return None
    if curated.expires_on and curated.expires_on < today:
        return State.EXPIRED
    return State.HELD if curated.problem else State.APPROVED


def current_drafts() -> models.QuerySet[Draft]:
    """Any change to the corpus suspends them all, until the worker has seen which it affects."""
    revision = Revision.objects.filter(pk=1).values("number")
    return Draft.objects.filter(due=False, revision=models.Subquery(revision))


def entries(today: date) -> list[Entry]:
    drafts = current_drafts().only("state").in_bulk()
    curated = {row.key: row for row in CuratedAnswer.objects.all()}
    keys = {**standards(), **curated}
    return [Entry(key, standards().get(key), curated.get(key), drafts.get(key), today) for key in keys]


@kept("chat_curatedanswer")
def editors_wordings() -> dict[str, str]:
    """By the key of each entry that editors have touched, their wording of its question, if any."""
    return {row.key: row.question for row in CuratedAnswer.objects.only("standard", "question")}


def entry(key: str, today: date) -> Entry | None:
    standard, number = standards().get(key), key.removeprefix("own-")
    if not standard and not (number.isascii() and number.isdigit()):
        return None
    own = {"standard": key} if standard else {"pk": number}
    curated = CuratedAnswer.objects.filter(**own).first() if key in editors_wordings() else None
    return Entry(key, standard, curated, _current_draft(key), today) if standard or curated else None


def _current_draft(key: str) -> Draft | None:
    """As `current_drafts` would give it. Most messages ask, and the ORM takes longer than the query."""
    rows = sql.fetch(
        """SELECT state, quotation, text, sources, documents FROM chat_draft
           WHERE key = $1 AND NOT due AND revision = (SELECT number FROM corpus_revision WHERE id = 1)""",
        key,
    )
    for state, quotation, text, sources, documents in rows:
        written = {
            "quotation": orjson.loads(quotation or "null"),
            "text": text,
            "sources": orjson.loads(sources),
        }
        return Draft(key=key, state=state, documents=documents, due=False, **written)
    return None


@kept("chat_draft", "chat_curatedanswer", "corpus_revision")
def answerable(today: date) -> frozenset[str]:
    """The keys of the entries that have a good answer."""
    good = set(current_drafts().filter(state__in=Draft.GOOD).values_list("key", flat=True))
    for curated in CuratedAnswer.objects.defer("rests_on", "quotes"):
        if decided := state_of(curated, today):
            (good.add if decided == State.APPROVED else good.discard)(curated.key)
    return frozenset(good)


def times_asked() -> Counter[str]:
    """By key, in the conversations that are kept."""
    return Counter(dict(Answer.objects.exclude(entry="").values_list("entry").annotate(models.Count("pk"))))


def version() -> str:
    """Changes whenever editors decide something."""
    return str(CuratedAnswer.objects.aggregate(models.Max("reviewed_at"), models.Count("pk")))
