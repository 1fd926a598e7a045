"""The signs that a set of quotes does, or does not, answer the question."""

import math
import re
from statistics import fmean

from corpus.addresses import page_key
from corpus.language import facts
from corpus.language.semesters import latest_year
from corpus.language.words import terms
from corpus.markup import plain, split_sentences
from corpus.search import Hit, Results, cues

from .excerpts import Excerpt

NAME = re.compile(r"(?<= )[A-Z][A-Za-z]{2,}")
AFTER_AT = re.compile(r"\bat ([a-z]{3,})")
# As a share of the rarity of a word on no page. The campus's own names are far below it.
RARE_NAME = 0.4


def evidence(results: Results, excerpts: list[Excerpt]) -> dict[str, float]:
    hit = excerpts[0].statements[0].hit
    spans = (statement.signals.get("span", 0.0) for excerpt in excerpts for statement in excerpt.statements)
    agreement, wording = _agreement(hit, results.hits, excerpts), _wording(hit, results, excerpts)
    return {**hit.signals, **agreement, **wording, "span": max(spans)}


def _agreement(first: Hit, hits: list[Hit], excerpts: list[Excerpt]) -> dict[str, float]:
    """Whether the signals point one way."""
    quoted = {excerpt.statements[0].hit.document_id for excerpt in excerpts}
    shares = [hit.signals["share"] for hit in hits if hit.document_id in quoted]
    rivals = [hit.signals["share"] for hit in hits if hit.document_id != first.document_id]
    closest = max(hit.signals.get("meaning", 0) for hit in hits)
    return {
        "quoted_pages": math.log(sum(map(math.exp, shares))),
        "margin": min(first.signals["share"] - max(rivals, default=-math.inf), 4),
        "closest_in_meaning": float(first.signals.get("meaning", 0) >= closest),
        "one_office": fmean(_office(hit) == _office(first) for hit in hits),
        "quoted_chance": sum(excerpt.chance for excerpt in excerpts),
    }


def _wording(hit: Hit, results: Results, excerpts: list[Excerpt]) -> dict[str, float]:
    """Whether the quotes say what was asked."""
    question = results.question
    texts = [plain(excerpt.markdown()) for excerpt in excerpts]
    in_first = set(terms(f"{hit.title} {texts[0]}"))
    on_page = set(terms(f"{hit.site} {hit.title} {hit.section} {hit.text}"))
    rarest = max(question.rarity.values(), default=1)
    matched = [
        weight * question.rarity[term] for term, weight in question.weights.items() if term in in_first
    ]
    return {
        "quoted_words": question.coverage(in_first),
        "rarest_quoted": max(matched, default=0) / question.rarest_possible,
        "lacks_rarest": float(
            any(question.rarity[term] == rarest for term in question.rarity.keys() - on_page)
        ),
        "lacks_number": float(
            any(term.isdigit() and len(term) > 2 for term in question.rarity.keys() - on_page)
        ),
        "has_unknown_word": float(question.unknown > 0),
        "has_fact": facts.match(question.asks, facts.held(texts[0])),
        "asks_a_fact": float(bool(question.asks)),
        "question_length": math.log1p(len(question.weights)),
    }


def misses_a_name(results: Results, excerpts: list[Excerpt]) -> bool:
    """Whether the question is about a person, place or institution that no quoted passage mentions.

    The same question about another university matches this one's pages in every other word.
    """
    question = results.question
    hits = [excerpt.statements[0].hit for excerpt in excerpts]
    known = set(terms(" ".join(f"{hit.url} {hit.site} {hit.title} {hit.section} {hit.text}" for hit in hits)))
    asking = split_sentences(question.text)[-1]
    names = NAME.findall(asking) + AFTER_AT.findall(asking)
    rare = RARE_NAME * question.rarest_possible
    return any(question.rarity.get(term, 0) > rare for term in set(terms(" ".join(names))) - known)


def is_outdated(results: Results, excerpts: list[Excerpt]) -> bool:
    """Whether the first quote stands under a past year's heading, though no year was asked for."""
    year = latest_year(excerpts[0].markdown())
    return not results.question.names_a_year and cues.years_old(year) > 0


def _office(hit: Hit) -> list[str]:
    return page_key(hit.url).split("/")[:2]
