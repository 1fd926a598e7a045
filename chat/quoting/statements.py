"""The sentences and rows of the best hits, each with the chance that it is the one that answers."""

import json
import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from corpus.chunking import PATH_SEPARATOR, Unit, units_of
from corpus.language import facts
from corpus.language.semesters import latest_year
from corpus.language.words import terms
from corpus.markup import plain, split_sentences
from corpus.search import Hit, cues
from corpus.search.question import Question
from corpus.search.ranking import weighted

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_text())
HITS = 4
NAME = re.compile(r" [A-Z][a-z]")
# An amount, a phone number, an address, or a number with the word after it.
FIGURE = re.compile(r"\$ ?\d[\d,]*|\d{3}[-. ]\d{4}|\b[\w.]{1,64}+@[\w.]+\w|\b\d[\d.,]*+(?: ?%| \w+)")


@dataclass
class Statement:
    hit: Hit
    unit: Unit
    text: str
    signals: dict[str, float]
    chance: float = 0.0

    @property
    def heading(self) -> str:
        inherited = self.hit.opening_section.rpartition(PATH_SEPARATOR)[2]
        return (self.unit.path[-1] if self.unit.path else inherited) or self.hit.title


def statements(question: Question, hits: list[Hit]) -> list[list[Statement]]:
    """One list for each hit, in the page's order."""
    figures = Counter(
        chain.from_iterable({hit.document_id: _figures(hit.text) for hit in hits[::-1]}.values())
    )
    by_hit = [_of_hit(question, hit, figures) for hit in hits[:HITS]]
    weigh(by_hit, WEIGHTS["statement"])
    return by_hit


def weigh(by_hit: list[list[Statement]], weights: dict[str, float]) -> None:
    everything = [statement for of_hit in by_hit for statement in of_hit]
    masses = [math.exp(weighted(statement.signals, weights)) for statement in everything]
    total = sum(masses)
    for statement, mass in zip(everything, masses, strict=True):
        statement.chance = mass / total


def _figures(text: str) -> set[str]:
    return {re.sub(r"\W", "", figure) for figure in FIGURE.findall(text.lower())}


def _of_hit(question: Question, hit: Hit, pages_with: Counter[str]) -> list[Statement]:
    units = list(units_of(hit.markdown))
    texts = [plain(unit.text) for unit in units]
    words = [set(terms(text)) for text in texts]
    # What the page's title already says does not tell its sentences apart.
    topic = set(terms(f"{hit.site} {hit.title}"))
    last_asked = set(terms(split_sentences(question.text)[-1]))
    own = [question.coverage(found - topic) for found in words]
    holds = [facts.match(question.asks, facts.held(text)) for text in texts]
    matched = plain(hit.matched)

    result, since_heading = [], 0
    for n, (unit, text) in enumerate(zip(units, texts, strict=True)):
        since_heading = 0 if unit.is_heading else since_heading + 1
        above = " ".join(unit.path[-2:]) or hit.opening_section
        heading = set(terms(f"{above} {unit.table_header}"))
        # A label, a name or a question lends its words to the lines under it.
        lead = max((own[n - back] * 0.75**back for back in range(1, min(n, 6) + 1)), default=0)
        signals = {
            "hit": hit.signals["share"],
            "in_matched_chunk": float(text[-60:] in matched),
            "own_words": own[n],
            "topic_words": question.coverage(words[n] & topic),
            "asked_words": question.coverage(words[n] & last_asked - topic),
            "with_heading": question.coverage(words[n] | heading | topic),
            "heading": question.coverage(heading - topic),
            "lead": lead,
            "next": own[n + 1] if n + 1 < len(own) else 0,
            "best_of_hit": float(own[n] == max(own) > 0),
            "kind_of_fact": holds[n],
            "only_of_its_kind": holds[n] / (sum(holds) or 1),
            "has_number": float(any(map(str.isdigit, text))),
            "years_old": 0 if question.names_a_year else cues.years_old(latest_year(f"{above} {text}")),
            "is_heading": float(unit.is_heading),
            "is_question": float(text.rstrip().endswith("?")),
            "length": math.log(min(len(text), 300) + 10),
            "new_words": math.log1p(len(words[n] - question.weights.keys())),
            "names": 0 if question.asks else math.log1p(len(NAME.findall(text))),
            "confirmed": math.log(max((pages_with[figure] for figure in _figures(text)), default=1) or 1),
            "depth": math.log1p(since_heading),
        }
        result.append(Statement(hit, unit, text.strip(), signals))
    return result
