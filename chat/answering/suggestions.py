"""Follow-up questions that the site is known to answer, found with no paid call."""

import re

from chat import meaning
from chat.models import Category, CuratedAnswer, Status
from corpus.chunking import PATH_SEPARATOR
from corpus.language import detection
from corpus.markup import plain
from corpus.models import Chunk

from .turn import Turn

MOST = 3
# Each candidate costs a run of the embedder.
PAGES, CANDIDATES = 3, 6
# Cosine similarity: near enough to be on the subject, and not so near as to ask the same again.
# Being on one of the answer's own pages is worth some nearness.
RELATED, SAME, SAME_PAGE = 0.42, 0.85, 0.15
QUESTION_LINE = re.compile(r"^[#*\s-]*(?:Q[.:]|\d+[.)])?\s*([A-Z¿][^.?|\n]{14,88}\?)\s*$", re.MULTILINE)
# A page also asks its reader things ("Need help?"), which a student would not ask back.
STUDENTS_OWN = re.compile(
    r"(?!.*\b(?:you|your|this|these|it|they)\b)(?:wh|how|can|do|is|are|will|should|may|¿)", re.I
)


def follow_ups(turn: Turn) -> list[str]:
    if turn.answer.status not in (Status.ANSWERED, Status.UNSURE):
        return []
    asked = meaning.vector(turn.answer.query)
    if asked is None:
        return []
    written = [question for category in Category.objects.all() for question in category.questions]
    written += [str(curated) for curated in CuratedAnswer.objects.in_force(turn.today).only("examples")]
    nearby = _on_the_pages(turn)
    readable = [question for question in [*nearby, *written] if detection.detect(question) == turn.language]
    vectors = {q: v for q in readable if (v := meaning.vector(q)) is not None}
    nearness = {q: vector @ asked + SAME_PAGE * (q in nearby) for q, vector in vectors.items()}
    taken = [asked, *(v for said in turn.earlier_questions if (v := meaning.vector(said)) is not None)]
    chosen: list[str] = []
    for question, vector in sorted(vectors.items(), key=lambda item: -nearness[item[0]]):
        if (
            len(chosen) < MOST
            and nearness[question] >= RELATED
            and all(vector @ other < SAME for other in taken)
        ):
            chosen.append(question)
            taken.append(vector)
    return chosen


def _on_the_pages(turn: Turn) -> list[str]:
    """Questions that the best pages ask and answer themselves, those that share the most words first."""
    pages = list(dict.fromkeys(p.hit.document_id for p in turn.answer.retrieved if p.hit))[:PAGES]
    chunks = Chunk.objects.live().filter(document__in=pages).values_list("section", "text")
    text = "\n".join(f"{section.split(PATH_SEPARATOR)[-1]}\n{plain(text)}" for section, text in chunks[:200])
    questions = [q for q in dict.fromkeys(QUESTION_LINE.findall(text)) if STUDENTS_OWN.match(q)]
    words = set(re.findall(r"\w{4,}", turn.answer.query.lower()))
    questions.sort(key=lambda q: -len(words.intersection(re.findall(r"\w+", q.lower()))))
    return questions[:CANDIDATES]
