"""Orders candidates by their weighted signals. `python -m benchmarks.fit` fits the weights."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import repeat
from operator import mul
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from .candidates import Candidate
from .query import Query

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_text())
KEYWORD_SIGNALS = ("bm25", "coverage", "page_bm25")
EDITOR_WEIGHT = 1.5
A_PAGE = 2
BEST_PAGES = 4
RIVALS = 12


class Shortlist(NamedTuple):
    """Of the candidates that could still come first."""

    fewest: int
    most: int
    within: float


READ = Shortlist(6, 14, 5.5)
# The cross-encoder is most of a search's time, and adds little where the book describes the answer.
DESCRIBED, UNDESCRIBED = Shortlist(2, 3, 1.5), Shortlist(3, 7, 3.0)


def weighted(signals: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum(map(mul, weights.values(), map(signals.get, weights, repeat(0.0))))


def chance(signals: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return 1 / (1 + math.exp(-max(weighted({**signals, "bias": 1}, weights), -30)))


def blend(candidates: list[Candidate]) -> list[Candidate]:
    scale = {"meaning": settings.SEARCH_VECTOR_WEIGHT} | dict.fromkeys(
        KEYWORD_SIGNALS, settings.SEARCH_KEYWORD_WEIGHT
    )
    weights = {name: weight * scale.get(name, 1) for name, weight in WEIGHTS["blend"].items()}
    weights["editor"] = EDITOR_WEIGHT
    for candidate in candidates:
        candidate.score = candidate.signals["blend"] = weighted(candidate.signals, weights)
    return best_first(candidates)


def best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(
        candidates, key=lambda candidate: (-candidate.score, candidate.document, candidate.position)
    )


def best_pages(ranked: list[Candidate]) -> list[int]:
    return list(dict.fromkeys(candidate.document for candidate in ranked))[:BEST_PAGES]


def leading(ranked: list[Candidate], shortlist: Shortlist) -> list[Candidate]:
    pages: Counter[int] = Counter()
    chosen: list[Candidate] = []
    for candidate in ranked:
        behind = ranked[0].score - candidate.score > shortlist.within
        if len(chosen) == shortlist.most or (behind and len(chosen) >= shortlist.fewest):
            break
        pages[candidate.document] += 1
        if pages[candidate.document] <= A_PAGE + 2:
            chosen.append(candidate)
    return chosen


def rescore(ranked: list[Candidate], stage: str) -> list[Candidate]:
    """A stage's score is a signal of the next. A candidate that it did not read gets its worst marks."""
    worst = {
        name: (min if weight > 0 else max)((c.signals[name] for c in ranked if name in c.signals), default=0)
        for name, weight in WEIGHTS[stage].items()
    }
    for candidate in ranked:
        candidate.score = candidate.signals[stage] = weighted(worst | candidate.signals, WEIGHTS[stage])
    return best_first(ranked)


def varied(ranked: list[Candidate], limit: int) -> list[Candidate]:
    """At most two from a page, and not neighbours, since a hit is widened to take its neighbours in."""
    chosen: list[Candidate] = []
    for candidate in ranked:
        siblings = [other.position for other in chosen if other.document == candidate.document]
        if len(siblings) < A_PAGE and all(abs(position - candidate.position) > 1 for position in siblings):
            chosen.append(candidate)
            if len(chosen) == limit:
                break
    return chosen


def evidence(chosen: list[Candidate], ranked: list[Candidate], query: Query) -> Iterator[dict[str, float]]:
    """For each candidate, the signals that say whether it answers at all, beside how it compares."""
    rivals = ranked[:RIVALS]
    logits = [rival.signals["cross_encoder"] for rival in ranked if "cross_encoder" in rival.signals]
    unread = {"cross_encoder": min(logits)} if logits else {}
    mass = sum(math.exp(rival.score - rivals[0].score) for rival in rivals)
    for candidate in chosen:
        share = min(candidate.score - rivals[0].score, 0) - math.log(mass)
        yield {"share": share, "unknown_words": query.unknown, **unread, **candidate.signals}
