"""Fits search's weights, and prints what each stage contributes. Needs the whole cpp.edu site, embedded.

python -m benchmarks.fit_search [--write]
"""

import json
import sys
from typing import Any

from benchmarks.running import running_database
from analytics.evaluation.marking import has_answer, is_right_page
from benchmarks.fitting import fit_chance, fit_order, questions, report
from corpus.markup import plain
from corpus.search import database, first_stage, hits_for, ranking, second_stage

STANDING = ["position", "length", "years_old", "links_in", "depth", "archive", "for_others"]
WORDS = ["bm25", "coverage", "page_bm25", "kind_of_fact"]
STAGES = {
    "keywords alone": ["bm25"],
    "vectors alone": ["meaning"],
    "both": ["meaning", "bm25"],
    "+ coverage, page BM25": ["meaning", *WORDS[:3]],
    "+ kind of fact": ["meaning", *WORDS],
    "+ page signals": ["meaning", *WORDS, *STANDING],
}
CHANCE = ["share", "unknown_words", "lacks_kind_of_fact", "coverage", "page_bm25", "archive"]
# A passage of the right page that lacks the answer is still better than another page's.
RIGHT_PAGE_GAIN = 0.15

Case = dict[str, Any]


def search_all() -> list[Case]:
    cases = []
    for question in questions():
        asked, _, ranked = first_stage(" ".join([*question.history, question.question]))
        rows = database.rows([(c.document, c.position) for c in ranked])
        gains = {
            place: RIGHT_PAGE_GAIN + has_answer(question, f"{row.section}\n{plain(row.text)}")
            for place, row in rows.items()
            if is_right_page(question, row.url)
        }
        cases.append({"question": question, "asked": asked, "ranked": ranked, "gains": gains})
    return cases


def fit(training: list[Case], names: list[str]) -> dict[str, float]:
    lists = [(case["gains"], [c for c in case["ranked"] if names[-1] in c.signals]) for case in training]
    return fit_order(
        [
            ([c.signals for c in cs], [gains.get((c.document, c.position), 0) for c in cs])
            for gains, cs in lists
        ],
        names,
    )


def judge(case: Case) -> list[tuple[Any, bool, bool]]:
    question, judged = case["question"], []
    for hit in hits_for(case["asked"], case["ranked"], 8):
        page = is_right_page(question, hit.url)
        judged.append((hit, page, page and has_answer(question, f"{hit.section}\n{hit.text}"[:1500])))
    return judged


def measure(cases: list[Case], label: str) -> None:
    marked = []
    for case in (case for case in cases if case["question"].urls):
        judged = judge(case)
        rank = next((n for n, (_, page, _) in enumerate(judged, 1) if page), float("inf"))
        marked.append((case["question"], {"found": float(any(j[2] for j in judged)), "mrr": 1 / rank}))
    report(label, marked)


def calibrate(training: list[Case], names: list[str]) -> dict[str, float]:
    hits = [judged for case in training for judged in judge(case)[:4]]
    return fit_chance([hit.signals for hit, _, _ in hits], [right for _, _, right in hits], names)


def main() -> None:
    cases = search_all()
    training = [case for case in cases if not case["question"].held_out]
    weights = ranking.WEIGHTS
    weights["keyword"] = fit(training, [*WORDS, *STANDING])
    for label, names in STAGES.items():
        weights["hybrid"] = fit(training, names)
        for case in cases:
            case["ranked"] = ranking.blend(case["ranked"], "hybrid")
        measure(cases, label)
    weights["chance"] = calibrate(training, CHANCE)

    for case in cases:
        case["ranked"] = second_stage(case["asked"], case["ranked"])
    weights["rerank"] = fit(
        training, ["blend", "coverage", "narrowness", "for_others", "years_old", "cross_encoder"]
    )
    for case in cases:
        read = [c for c in case["ranked"] if "cross_encoder" in c.signals]
        case["ranked"] = ranking.rescore(case["ranked"], read, [c.signals["cross_encoder"] for c in read])
    measure(cases, "+ cross-encoder")
    weights["chance_reranked"] = calibrate(training, [*CHANCE, "cross_encoder"])

    print(json.dumps(weights))
    if "--write" in sys.argv:
        ranking.WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    with running_database():
        main()
