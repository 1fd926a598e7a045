"""Fits the weights of quoted answers. Run it after fit_search, on the same home.

python -m benchmarks.fit_quotes [--write]
"""

import json
import sys
from dataclasses import dataclass

from benchmarks.fitting import Json, fit_chance, fit_order, holds_answer, on_right_page, questions, report
from benchmarks.running import running_database
from chat.guards.followups import standalone_query
from chat.quoting import quotation, statements
from chat.quoting.evidence import evidence
from chat.quoting.excerpts import Excerpt, choose
from corpus.markup import plain
from corpus.search import Results, search

EVIDENCE = """quoted_pages margin closest_in_meaning one_office quoted_chance quoted_words
    rarest_quoted lacks_rarest lacks_number has_unknown_word has_fact asks_a_fact question_length
    kind_of_fact archive""".split()


@dataclass
class Case:
    question: Json
    results: Results

    def excerpts(self) -> list[Excerpt]:
        return choose(statements.statements(self.results.question, self.results.hits), quotation.BRIEF_CHARS)

    def is_right(self, quotes: list[quotation.Quote]) -> bool:
        cited = any(on_right_page(self.question, quote.hit.url) for quote in quotes)
        return cited and holds_answer(self.question, " ".join(quote.markdown for quote in quotes))


def search_all(*, rerank: bool) -> list[Case]:
    asked = [question for question in questions() if "urgent" not in question["kind"]]
    cases = (
        Case(q, search(standalone_query(q["question"], q.get("history", [])), rerank=rerank)) for q in asked
    )
    return [case for case in cases if case.results.hits]


def fit_statements(cases: list[Case]) -> dict[str, float]:
    lists = []
    for case in cases:
        if not case.question["held_out"] and case.question.get("answers") and case.question["kind"] != "link":
            found = [
                s
                for of_hit in statements.statements(case.results.question, case.results.hits)
                for s in of_hit
            ]
            gains = [
                float(
                    on_right_page(case.question, s.hit.url)
                    and holds_answer(case.question, plain(s.unit.text))
                )
                for s in found
            ]
            lists.append(([s.signals for s in found], gains))
    return fit_order(lists, list(lists[0][0][0]))


def fit_confidence(cases: list[Case], names: list[str]) -> dict[str, float]:
    signals, right = [], []
    for case in cases:
        if not case.question["held_out"] and (excerpts := case.excerpts()):
            signals.append(evidence(case.results, excerpts))
            right.append(case.is_right(quotation.quotes_of(excerpts)))
    return fit_chance(signals, right, names)


def measure(label: str, cases: list[Case]) -> None:
    marked = []
    for case in cases:
        answer = quotation.quote_answer(case.results)
        right, sure = case.is_right(answer.quotes), answer.status == "answered"
        if "urls" in case.question:
            chars = sum(len(quote.markdown) for quote in answer.quotes)
            marks = {"right": right, "sure_and_right": right and sure, "mean_chars": chars}
        else:
            marks = {f"{case.question['kind']}_declined": not sure}
        marked.append((case.question, marks | ({"precision": right} if sure else {})))
    report(label, marked)


def main() -> None:
    reranked, unreranked = search_all(rerank=True), search_all(rerank=False)
    weights = statements.WEIGHTS
    weights["statement"] = fit_statements(reranked)
    weights["right_reranked"] = fit_confidence(reranked, [*EVIDENCE, "cross_encoder", "narrowness"])
    weights["right"] = fit_confidence(unreranked, EVIDENCE)
    measure("reranked", reranked)
    measure("not reranked", unreranked)
    print(json.dumps(weights))
    if "--write" in sys.argv:
        statements.WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    with running_database():
        main()
