"""Fits the weights of search and quoting to question sets on the embedded site in BRONCOBOT_HOME.

python -m benchmarks.fit QUESTIONS.jsonl ... [--write]

Without --write it only prints. Confirm the weights on another campus with `broncobot evaluate`.
"""

import json
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from statistics import fmean

from benchmarks.running import running_database
from analytics.evaluation.marking import has_answer, is_right_page, search_marks
from analytics.evaluation.questions import ALARMS, Question, read_questions
from benchmarks.fitting import fit_chance, fit_order
from campus.names import campus_names
from chat import question as understood
from chat.quoting import quotation, statements
from chat.quoting.evidence import evidence
from chat.quoting.excerpts import choose
from chat.standards.focus import focus_of
from chat.understanding import Campus, understand
from corpus.markup import plain
from corpus.search import Results, database, first_stage, hits_for, ranking, read_closely, reranked
from corpus.search.candidates import Candidate
from corpus.search.query import Query

BLEND = {
    **{"meaning": 1.2, "bm25": 4, "coverage": 1, "page_bm25": 1.5, "title": 0.6, "heading": 0.6},
    **{"clues": 1.5, "kind_of_fact": 2, "length": 0.5, "links_in": 0.2, "position": -0.6, "depth": -0.2},
    **{"not_owner": -2, "academic": -2, "news": -2, "age": -0.8, "for_others": -2, "for_asker": 1.2},
    **{"look_alike": -1.5, "narrow_title": -0.4, "narrow_heading": -0.4},
}
READ = {
    **{"blend": 0.9, "best_line": 0.5, "needs_in_a_line": 3, "all_needs": 1.2},
    **{"official_term": 0.6, "other_subjects": -0.5},
}
RERANK = {"read": 0.85, "cross_encoder": 0.12, "cross_encoder_alone": 0.2}
CHANCE = {"share": 0.5, "cross_encoder": 0.15, "unknown_words": -4}
STATEMENT = {
    **{"hit": 0.6, "in_matched_chunk": 1.4, "own_words": 1.5, "with_headings": 0.6, "words_alone": 2.5},
    **{"heading": 1, "phrase": 0.5, "like_the_answer": 1.5, "clues": 2, "needs": 3.5, "own_needs": 1.4},
    **{"kind_of_fact": 2.8, "has_figure": 0.6, "confirmed": 0.7, "age": -1.5, "for_others": -1.2},
    **{"look_alike": -1.2, "other_subjects": -0.6, "is_label": -1.8, "depth": -0.6},
}
RIGHT = {
    **{"hit": 0.5, "chance": 0.4, "relevance": 0.12, "heading": 0.5, "rare_word": 1},
    **{"agreement": 0.4, "clues": 0.8, "has_fact": 0.4},
    **{"words_left_out": -2, "subject_left_out": -1.5, "lacks_fact": -0.8},
    **{"needs_left_out": -2.5, "other_subject": -1.2},
    **{"not_owner": -0.8, "local": -0.7, "for_others": -1, "age": -0.8},
}
# A passage of the right page that lacks the answer is still better than another page's.
RIGHT_PAGE_GAIN = 0.15


@dataclass
class Case:
    set: str
    question: Question
    asked: Query
    ranked: list[Candidate]
    gains: dict[tuple[int, int], float]
    results: Results = field(init=False)
    by_hit: list[list[statements.Statement]] = field(init=False)

    def find(self) -> None:
        hits = hits_for(self.asked, self.ranked, 8, database.setting())
        self.results = Results("hybrid+rerank", hits, self.asked)

    def holds(self, url: str, text: str) -> bool:
        is_right = is_right_page(self.question, url) or bool(self.question.facts)
        return is_right and has_answer(self.question, plain(text))

    def is_right(self, quote: quotation.Quote) -> bool:
        return any(self.holds(hit.url, quote.markdown) for hit in (quote.hit, *quote.agreeing))


def case_of(name: str, question: Question) -> Case:
    last = understood.Question()
    for message in [*question.history, question.question]:
        last = understand(message, last, Campus(campus_names()))
    part = last.parts[-1]
    asked, _, ranked = first_stage(part.text, focus_of(part), database.setting())
    gains = {
        place: RIGHT_PAGE_GAIN + has_answer(question, f"{row.section}\n{plain(row.text)}")
        for place, row in database.rows([(c.document, c.position) for c in ranked]).items()
        if is_right_page(question, row.url)
    }
    return Case(name, question, asked, ranked, gains)


def fit_ranking(cases: list[Case], start: dict[str, float], needed: str) -> dict[str, float]:
    lists = []
    for case in cases:
        ranked = [candidate for candidate in case.ranked if needed in candidate.signals]
        lists.append(
            ([c.signals for c in ranked], [case.gains.get((c.document, c.position), 0) for c in ranked])
        )
    return fit_order(lists, start)


def fit_search(cases: list[Case]) -> None:
    weights = ranking.WEIGHTS
    weights["blend"] = fit_ranking(cases, BLEND, "bm25")
    for case in cases:
        case.ranked = read_closely(case.asked, ranking.blend(case.ranked), database.setting())
    weights["read"] = fit_ranking(cases, READ, "best_line")
    for case in cases:
        case.ranked = reranked(case.asked, ranking.rescore(case.ranked, "read"))
    weights["rerank"] = fit_ranking(cases, RERANK, "cross_encoder")
    for case in cases:
        case.ranked = ranking.rescore(case.ranked, "rerank")
        case.find()
    hits = [(case, hit) for case in cases for hit in case.results.hits[:4]]
    right = [case.holds(hit.url, f"{hit.section}\n{hit.text}") for case, hit in hits]
    weights["chance"] = fit_chance([hit.signals for _, hit in hits], right, CHANCE)


def fit_quotes(cases: list[Case]) -> None:
    lists, signals, right = [], [], []
    for case in (case for case in cases if case.question.answers and case.question.kind != "link"):
        found = list(chain.from_iterable(case.by_hit))
        lists.append(([s.signals for s in found], [float(case.holds(s.hit.url, s.text)) for s in found]))
    statements.WEIGHTS["statement"] = fit_order(lists, STATEMENT)
    for case in cases:
        statements.weigh(case.by_hit)
        for excerpt in choose(case.by_hit, case.asked):
            signals.append(evidence(case.results, excerpt))
            right.append(case.is_right(quotation.quote_of(excerpt, case.results)))
    statements.WEIGHTS["right"] = fit_chance(signals, right, RIGHT)


def marks_of(case: Case) -> dict[str, float]:
    answer = quotation.judged(case.results, case.by_hit)
    right, sure = any(map(case.is_right, answer.quotes)), answer.status == "answered"
    marks = {"precision": right} if sure else {}
    if not case.question.is_answerable:
        return marks | {"declined": not sure}
    return (
        marks
        | search_marks(case.question, case.results.hits)
        | {"right": right, "sure_and_right": right and sure}
    )


def report(cases: list[Case]) -> None:
    columns: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for case in cases:
        for name, mark in marks_of(case).items():
            columns[case.set][name].append(mark)
    for name, figures in columns.items():
        print(f"{name:18}", *(f"{figure}={fmean(marks):.3f}" for figure, marks in sorted(figures.items())))


def main(paths: list[Path]) -> None:
    asked = [(path.stem, question) for path in paths for question in read_questions(path.read_bytes())]
    cases = [case_of(name, question) for name, question in asked if question.kind not in ALARMS]
    cases = [case for case in cases if case.ranked]
    fit_search(cases)
    for case in cases:
        case.by_hit = statements.statements(case.asked, case.results.hits)
    fit_quotes(cases)
    report(cases)
    for module in (ranking, statements):
        print(json.dumps(module.WEIGHTS))
        if "--write" in sys.argv:
            module.WEIGHTS_FILE.write_text(json.dumps(module.WEIGHTS, indent=2) + "\n")


if __name__ == "__main__":
    with running_database():
        main([Path(argument) for argument in sys.argv[1:] if argument != "--write"])
