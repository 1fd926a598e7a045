"""Reads a passage line by line. The cross-encoder's time grows with its text, so it gets only the gist."""

import math
from itertools import chain
from typing import NamedTuple

from corpus.language import facts
from corpus.language.words import terms
from corpus.markup import split_sentences

from .query import Query

GIST_CHARS = 440
HEAD_CHARS = 130


class Gist(NamedTuple):
    text: str
    signals: dict[str, float]


def gist(passage: str, speaker: str, query: Query) -> Gist:
    head, _, body = passage.partition("\n")
    lines = [" ".join(sentence.split()) for line in body.split("\n") for sentence in split_sentences(line)]
    words, needs = list(map(terms, lines)), query.needs
    above = needs.met_in(terms(f"{speaker} {head}"))
    met = [above | needs.met_in(found) for found in words]
    worth = [
        query.coverage(found) * (1 + facts.match(query.asks, facts.held(line)))
        for line, found in zip(lines, words, strict=True)
    ]
    best, whole = max(range(len(lines)), key=worth.__getitem__), list(chain.from_iterable(words))
    signals = {
        "best_line": (1 - needs.weight) * worth[best],
        "needs_in_a_line": max(map(needs.share, met)),
        "all_needs": needs.are_all(above.union(*met)),
        "official_term": query.official_terms.share(query.official_terms.met_in(whole)),
        "other_subjects": math.log1p(len(query.other_subjects.met_in(whole))),
    }
    return Gist("\n".join([head[-HEAD_CHARS:], *_around(best, lines)]), signals)


def _around(best: int, lines: list[str]) -> list[str]:
    first, last, room = best, best + 1, GIST_CHARS - len(lines[best])
    if sum(map(len, lines[:best])) <= room / 2:
        first, room = 0, room - sum(map(len, lines[:best]))
    while last < len(lines) and room > 0:
        last, room = last + 1, room - len(lines[last])
    while first > 0 and len(lines[first - 1]) <= room:
        first, room = first - 1, room - len(lines[first - 1])
    return lines[first:last]
