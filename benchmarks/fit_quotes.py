"""Fits the weights of quoted answers. Run it after fit_search, on the same home.

python -m benchmarks.fit_quotes [--write]
"""

import json
import sys
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from benchmarks.running import running_database
from analytics.evaluation.marking import has_answer, is_right_page
from benchmarks.conversations import understood
from benchmarks.fitting import Labelled, fit_chance, fit_order, questions, report
from chat.quoting import quotation, reading, statements
from chat.quoting.evidence import evidence
from chat.quoting.excerpts import choose
from corpus.markup import plain
from corpus.search import Results, search

EVIDENCE = """quoted_pages margin closest_in_meaning one_office quoted_chance quoted_words
    rarest_quoted lacks_rarest lacks_number has_unknown_word has_fact asks_a_fact question_length
    kind_of_fact archive""".split()


@dataclass
class Case:
    question: Labelled
    results: Results

    def weighed(self, *, read: bool) -> list[list[statements.Statement]]:
        if not read:
            return statements.statements(self.results.question, self.results.hits)
        statements.weigh(self.as_read, statements.WEIGHTS["statement_read"])
        return self.as_read

    @cached_property
    def as_read(self) -> list[list[statements.Statement]]:
        if not reading.read(self.results.question, by_hit := self.weighed(read=False)):
            raise SystemExit("The reader could not be loaded.")
        return by_hit

    def is_right(self, quotes: list[quotation.Quote]) -> bool:
        cited = any(is_right_page(self.question, quote.hit.url) for quote in quotes)
        return cited and has_answer(self.question, " ".join(quote.markdown for quote in quotes))


def search_all(*, rerank: bool) -> list[Case]:
    cases = (Case(q, search(understood(q.question, q.history).text, rerank=rerank)) for q in questions())
    return [case for case in cases if case.results.hits]


def fit_statements(cases: list[Case], *, read: bool) -> dict[str, float]:
    lists = []
    for case in cases:
        if not case.question.held_out and case.question.answers and case.question.kind != "link":
            found = list(chain.from_iterable(case.weighed(read=read)))
            gains = [
                float(
                    is_right_page(case.question, s.hit.url) and has_answer(case.question, plain(s.unit.text))
                )
                for s in found
            ]
            lists.append(([s.signals for s in found], gains))
    return fit_order(lists, list({name: 0 for signals in lists[0][0] for name in signals}))


def fit_confidence(cases: list[Case], names: list[str], *, read: bool) -> dict[str, float]:
    signals, right = [], []
    for case in cases:
        if not case.question.held_out and (
            excerpts := choose(case.weighed(read=read), quotation.BRIEF_CHARS)
        ):
            signals.append(evidence(case.results, excerpts))
            right.append(case.is_right(quotation.quotes_of(excerpts)))
    return fit_chance(signals, right, names)


def measure(label: str, cases: list[Case]) -> None:
    marked = []
    for case in cases:
        answer = quotation.quote_answer(case.results)
        right, sure = case.is_right(answer.quotes), answer.status == "answered"
        if case.question.urls:
            chars = sum(len(quote.markdown) for quote in answer.quotes)
            marks = {"right": right, "sure_and_right": right and sure, "mean_chars": chars}
        else:
            marks = {f"{case.question.kind}_declined": not sure}
        marked.append((case.question, marks | ({"precision": right} if sure else {})))
    report(label, marked)


def main() -> None:
    reranked, unreranked = search_all(rerank=True), search_all(rerank=False)
    weights = statements.WEIGHTS
    weights["statement"] = fit_statements(reranked, read=False)
    weights["statement_read"] = fit_statements(reranked, read=True)
    weights["right"] = fit_confidence(unreranked, EVIDENCE, read=False)
    weights["right_read"] = fit_confidence(
        reranked, [*EVIDENCE, "cross_encoder", "narrowness", "span"], read=True
    )
    measure("reranked and read", reranked)
    measure("neither", unreranked)
    print(json.dumps(weights))
    if "--write" in sys.argv:
        statements.WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    with running_database():
        main()
