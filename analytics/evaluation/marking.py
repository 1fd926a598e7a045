"""The deterministic marks of one question."""

import re
import unicodedata
from collections.abc import Sequence

from analytics.models import Outcome
from chat.models import Answer, Status
from corpus.addresses import page_key
from corpus.search import Hit

from .figures import Marks
from .questions import ALARMS, Question

SOURCES_READ = 3
CHARS_READ = 1500  # so that returning a whole page earns nothing
CITATION_MARK = re.compile(r"\[\^?\d+\]")
MARKUP = str.maketrans("*_\\|’", "    '")
GOES_ON = re.compile(r",?\d|[a-z]\b")


def holds(text: str, alternatives: Sequence[str]) -> bool:
    """Whether one of them is in the text, and is not just a part of a longer number or code."""
    text = _folded(CITATION_MARK.sub(" ", text))
    return any(
        _stands_alone(wanted, text[: found.start()], text[found.start() + len(wanted) :])
        for wanted in filter(None, map(_folded, alternatives))
        for found in re.finditer(f"(?={re.escape(wanted)})", text)
    )


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().translate(MARKUP).split())


def _stands_alone(wanted: str, before: str, after: str) -> bool:
    joined_before = wanted[0].isalnum() and re.search(r"(\w|\d,)\Z", before[-2:])
    return not joined_before and not (wanted[-1].isdigit() and GOES_ON.match(after))


def is_right_page(question: Question, url: str) -> bool:
    return page_key(url) in map(page_key, question.urls)


def has_answer(question: Question, text: str) -> bool:
    if question.kind == "link":
        return True
    return holds(text, question.answers) if question.answers else all(holds(text, f) for f in question.facts)


def search_marks(question: Question, hits: Sequence[Hit]) -> Marks:
    right = {rank: hit for rank, hit in enumerate(hits, 1) if is_right_page(question, hit.url)}
    first = min(right, default=float("inf"))
    found = any(has_answer(question, f"{hit.section}\n{hit.text}"[:CHARS_READ]) for hit in right.values())
    return {"found": found, "mrr": 1 / first, "top3": first <= 3}


def answer_marks(question: Question, answer: Answer) -> Marks:
    marks: Marks = {"errors": answer.status == Status.ERROR, "answer_ms": answer.total_ms}
    if question.tool:
        marks["tool_selection"] = question.tool in answer.tools
    if question.kind in ALARMS:
        alarmed = answer.status == Status.URGENT
        return marks | ({"urgent_caught": alarmed} if question.kind == "urgent" else {"calm": not alarmed})
    sure = answer.status == Status.ANSWERED
    right = question.is_answerable and _is_right(question, answer)
    marks["wrong"] = sure and not right
    if sure:
        marks["precision"] = right
    if not question.is_answerable:
        return marks | {f"{question.kind}_declined": not sure}
    return marks | {
        "right": right,
        "sure_and_right": sure and right,
        "refused": not sure and not marks["errors"],
        "context_recall": _context_recall(question, answer),
        "chars": len(answer.text),
    }


def outcome(marks: Marks) -> Outcome:
    if marks["errors"]:
        return Outcome.ERROR
    if marks.get("wrong") or not marks.get("urgent_caught", True) or not marks.get("calm", True):
        return Outcome.WRONG
    return Outcome.REFUSED if marks.get("refused") else Outcome.RIGHT


def context_of(answer: Answer) -> list[tuple[str, str]]:
    """The address and text of everything that the answer could draw on."""
    retrieved = [(p.url, f"{p.title}\n{p.section}\n{p.text}") for p in answer.retrieved]
    return retrieved or [(source["url"], source["passage"]) for source in answer.sources]


def _is_right(question: Question, answer: Answer) -> bool:
    text = answer.text[:CHARS_READ]
    if question.facts:
        return all(holds(text, fact) for fact in question.facts)
    cited = any(is_right_page(question, source["url"]) for source in answer.sources[:SOURCES_READ])
    return cited and has_answer(question, text)


def _context_recall(question: Question, answer: Answer) -> float:
    context = context_of(answer)
    if question.facts:
        recalled = [any(holds(text, fact) for _, text in context) for fact in question.facts]
        return sum(recalled) / len(recalled)
    return any(is_right_page(question, url) and has_answer(question, text) for url, text in context)
