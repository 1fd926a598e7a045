"""Follow-up questions that have a good answer, in words that staff wrote for the public."""

import heapq
from functools import cache, lru_cache

from chat import meaning
from chat.book.cards import cards
from chat.book.entries import editors_wordings
from chat.models import Status
from chat.standards.matching import match
from chat.standards.standard import standards
from corpus.language import audiences, detection

from .turn import Turn

MOST = 3
# Each candidate costs a run of the embedder, the first time.
CANDIDATES = 8
# Cosine similarity: near enough to be on the subject, and not so near as to ask the same again.
# Belonging to the same office is worth some nearness.
RELATED, SAME, SAME_OFFICE = 0.42, 0.85, 0.15


def follow_ups(turn: Turn) -> list[str]:
    if turn.answer.status not in (Status.ANSWERED, Status.UNSURE):
        return []
    if (asked := meaning.vector(turn.answer.query)) is None:
        return []
    vectors = {q: v for q in _candidates(turn) if (v := meaning.vector(q)) is not None}
    taken = [asked, *(v for said in turn.earlier_questions if (v := meaning.vector(said)) is not None)]
    chosen: list[str] = []
    offices = {part.office for part in turn.understood.parts if part.office}
    nearness = {q: v @ asked + SAME_OFFICE * (_owners().get(q) in offices) for q, v in vectors.items()}
    for question, vector in sorted(vectors.items(), key=lambda item: -nearness[item[0]]):
        is_new = all(vector @ other < SAME for other in taken)
        if len(chosen) < MOST and nearness[question] >= RELATED and is_new:
            chosen.append(question)
            taken.append(vector)
    return chosen


def _candidates(turn: Turn) -> list[str]:
    parts, likeness = turn.understood.parts, match(turn.answer.query, ignoring=turn.campus_names).likeness
    asked = {
        turn.answer.entry,
        *(part.standard.key for part in parts if part.standard and part.standard.same),
    }
    good = turn.answerable - asked
    nearest = heapq.nlargest(CANDIDATES, good & likeness.keys(), key=likeness.__getitem__)
    # An editor's other wordings may be a student's own words.
    own = {key: question for key, question in editors_wordings().items() if question}
    wordings = [own.get(key) or standards()[key].asks for key in nearest]
    wordings += [question for key, question in own.items() if key in good and key not in nearest]
    wordings += [
        f"¿{text[1:2].upper()}{text[2:]}"
        for key in nearest
        for text in standards()[key].spanish[:1]
        if text[0] == "¿"
    ]
    on_cards = (question for card in cards() for question in card.questions)
    wordings += [question for question in on_cards if _meant(question) not in {*asked, *nearest}]
    asker = frozenset().union(*(part.audiences for part in parts))
    suited = (text for text in wordings if not audiences.is_for_others(audiences.said_in(text), asker))
    return [text for text in suited if _language_of(text) == turn.language]


_language_of = lru_cache(maxsize=2048)(detection.detect)


@cache
def _owners() -> dict[str, str]:
    return {standard.asks: standard.office for standard in standards().values()}


@lru_cache(maxsize=256)
def _meant(question: str) -> str | None:
    standard = match(question).meant
    return standard.id if standard else None
