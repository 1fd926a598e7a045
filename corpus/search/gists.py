"""The part of a passage that bears on a query. The cross-encoder's time grows with what it reads."""

from typing import NamedTuple

from corpus.language import facts
from corpus.language.words import terms
from corpus.markup import split_sentences

from .query import Query

GIST_CHARS = 440
HEAD_CHARS = 130


class Gist(NamedTuple):
    text: str
    best_line: float
    """How much of the question one sentence or row holds, with the kind of fact asked for."""


def gist(passage: str, query: Query) -> Gist:
    head, _, body = passage.partition("\n")
    lines = [" ".join(sentence.split()) for line in body.split("\n") for sentence in split_sentences(line)]
    worth = [query.coverage(terms(line)) * (1 + facts.match(query.asks, facts.held(line))) for line in lines]
    best = max(range(len(lines)), key=worth.__getitem__)
    first, last, room = best, best + 1, GIST_CHARS - len(lines[best])
    if sum(map(len, lines[:best])) <= room / 2:
        first, room = 0, room - sum(map(len, lines[:best]))
    while last < len(lines) and room > 0:
        last, room = last + 1, room - len(lines[last])
    while first > 0 and len(lines[first - 1]) <= room:
        first, room = first - 1, room - len(lines[first - 1])
    return Gist("\n".join([head[-HEAD_CHARS:], *lines[first:last]]), worth[best])
