"""The signs that a quote is the answer, and not merely on the subject."""

import math
import re

from corpus.language import facts
from corpus.language.words import terms
from corpus.markup import plain, split_sentences
from corpus.search import Results

from .excerpts import Excerpt
from .statements import Statement, figures_in

NAME = re.compile(r"(?<= )[A-Z][A-Za-z]{2,}")
AFTER_AT = re.compile(r"\bat ([a-z]{3,})")
# As a share of the rarity of a word on no page. The campus's own names are far below it.
RARE_NAME = 0.4
COMPARABLE = facts.Fact.MONEY | facts.Fact.DATE | facts.Fact.PHONE


def evidence(results: Results, excerpt: Excerpt, everything: list[Statement]) -> dict[str, float]:
    query, hit, likeliest = results.asked, excerpt.hit, excerpt.likeliest
    quoted = plain(excerpt.markdown())
    in_view = set(terms(" ".join([hit.site, hit.scope.speaker, *likeliest.headings, quoted])))
    figures = figures_in(quoted)
    agreeing = (s for s in everything if s.hit is hit or figures & figures_in(s.text) or s.text in quoted)
    return {
        "chance": math.log(sum(statement.chance for statement in agreeing)),
        "relevance": hit.signals.get("cross_encoder", 0),
        "statement_relevance": max(s.signals.get("relevance", 0.0) for s in excerpt.statements),
        "confirmed": likeliest.signals["confirmed"],
        "narrow": hit.signals["narrow_title"] + likeliest.signals["narrow_heading"],
        "heading": max(likeliest.signals["heading"], hit.signals["title"]),
        "like_the_answer": max(s.signals["like_the_answer"] for s in excerpt.statements),
        "likeliest": likeliest.chance,
        "hit": hit.signals["share"],
        "size": math.log(len(quoted)),
        "standard": query.focus.closeness,
        "quoted_words": query.coverage(in_view),
        "words_left_out": _left_out(results, in_view | set(terms(hit.text))),
        "has_fact": facts.match(query.asks, facts.held(quoted)),
        "lacks_fact": float(bool(query.asks) and not query.asks & facts.held(quoted)),
        "not_owner": hit.signals.get("not_owner", 0),
        "local": max(hit.signals.get("local", 0), hit.signals.get("news", 0)),
        "for_others": max(likeliest.signals["for_others"], hit.signals["look_alike"]),
        "age": likeliest.signals["age"],
    }


def _left_out(results: Results, on_page: set[str]) -> float:
    """The share of the last message, by rarity, that neither the passage nor the book explains."""
    query = results.asked
    said = set(terms(query.focus.said)) & query.own.keys() or query.own.keys()
    masses = {term: query.own[term] * query.rarity[term] for term in said}
    missing = sum(mass for term, mass in masses.items() if term not in on_page)
    return (1 - query.focus.closeness) * missing / (sum(masses.values()) or 1) + query.unknown


def misses_a_name(results: Results, excerpt: Excerpt) -> bool:
    """Whether the question has a number, or a person, place or institution, that the passage does not.

    The same question about another university matches this one's pages in every other word.
    """
    query, hit = results.asked, excerpt.hit
    known = set(terms(f"{hit.url} {hit.site} {hit.scope.speaker} {hit.title} {hit.section} {hit.text}"))
    known |= {str(year) for period in excerpt.likeliest.periods for year in period.years}
    asking = split_sentences(query.text)[-1]
    names = (
        set(terms(" ".join(NAME.findall(asking) + AFTER_AT.findall(asking)))) - known - query.standard_terms
    )
    numbers = {term for term in terms(asking) if term.isdigit() and len(term) > 2} - known
    return bool(numbers) or any(
        query.rarity.get(name, 0) > RARE_NAME * query.rarest_possible for name in names
    )


def contradicts(results: Results, first: Excerpt, other: Excerpt) -> bool:
    """Whether two pages, for the same students and time, answer with different sums, dates or phones."""
    kind = results.asked.asks & COMPARABLE
    one, two = first.likeliest, other.likeliest
    if first.hit.document_id == other.hit.document_id or first.scope.audiences != other.scope.audiences:
        return False
    if first.scope.period != other.scope.period or not all(kind & facts.held(s.text) for s in (one, two)):
        return False
    is_even = (
        other.chance >= first.chance / 2 and two.signals["with_headings"] >= one.signals["with_headings"]
    )
    ours, theirs = (figures_in(plain(excerpt.markdown())) for excerpt in (first, other))
    return is_even and not figures_in(one.text) & theirs and not figures_in(two.text) & ours
