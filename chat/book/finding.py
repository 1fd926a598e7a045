"""Which entry a student's question means, and under which standard question an editor's answer belongs."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db import IntegrityError, transaction

from chat.models import CuratedAnswer
from chat.question import Part
from chat.standards import others
from chat.standards.differences import TERMLY, other_audiences
from chat.standards.standard import Standard, standards
from corpus.keeping import kept

from .entries import Entry, entry
from .review import review


class Found(NamedTuple):
    entry: Entry
    why: str


@kept("chat_curatedanswer")
def own_questions(today: date, names: tuple[str, ...]) -> tuple[Standard, ...]:
    """The editors' wordings of the answers that have not been put away, the latest reviewed first."""
    rows = CuratedAnswer.objects.filter(off=False).exclude(expires_on__lt=today).exclude(answer="")
    worded = (
        row for row in rows.only("standard", "question", "examples").order_by("-reviewed_at") if row.questions
    )
    return tuple(others.question_of(row.key, tuple(row.questions), names) for row in worded)


def by_own_wording(
    text: str, own: tuple[Standard, ...], today: date, names: Sequence[str], *, exactly: bool = False
) -> Found | None:
    if not (match := others.meant_among(text, own, tuple(names))) or (exactly and match.score < 1):
        return None
    # Students can read this, so it does not give the wording, which may be another student's.
    return _found(match.standard.id, f"means one of the editors' wordings (chance {match.score:.2f})", today)


def by_standard(part: Part, today: date) -> Found | None:
    """Unless what the conversation has established, such as a transfer or a term, gives another answer."""
    if not (part.standard and part.standard.same and (standard := standards().get(part.standard.key))):
        return None
    if other_audiences(standard, part.audiences) or (
        standard.fact in TERMLY and _names_a_term(part, standard)
    ):
        return None
    return _found(standard.id, f"means “{standard.asks}” (chance {part.standard.score:.2f})", today)


def _names_a_term(part: Part, standard: Standard) -> bool:
    return bool(part.term) and part.term.lower() not in standard.asks.lower()


def _found(key: str, why: str, today: date) -> Found | None:
    if (found := entry(key, today)) and found.curated:
        review(found.curated)
    return Found(found, why) if found else None


def standard_for(wordings: Sequence[str], names: Sequence[str]) -> Standard | None:
    return others.same_as(others.question_of("", tuple(wordings), tuple(names))) if wordings else None


def twin_of(wordings: Sequence[str], pk: int | None, today: date, names: Sequence[str]) -> Entry | None:
    """Another entry in use that has one of these wordings."""
    if not wordings:
        return None
    mine = others.question_of("", tuple(wordings), tuple(names))
    twins = (
        entry(other.id, today) for other in own_questions(today, tuple(names)) if others.is_twin(mine, other)
    )
    return next((twin for twin in twins if twin and twin.curated and twin.curated.pk != pk), None)


def file(curated: CuratedAnswer, today: date, names: Sequence[str]) -> None:
    """For an answer that no form has checked. The older of two for one question is switched off."""
    row = CuratedAnswer.objects.filter(pk=curated.pk)
    twin = twin_of(curated.questions, curated.pk, today, names)
    if twin and twin.curated and twin.curated.reviewed_at > curated.reviewed_at:
        row.update(off=True)
    elif (standard := standard_for(curated.questions, names)) and not curated.standard:
        try:
            with transaction.atomic():
                row.update(standard=standard.id, office=curated.office or standard.office)
        except IntegrityError:
            row.update(off=True)
    row.update(is_filed=True)
