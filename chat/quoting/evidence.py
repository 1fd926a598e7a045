"""The signs that a quote is the answer, and not merely on the subject."""

import math
import re
from functools import lru_cache

from corpus.language import facts
from corpus.language.words import terms
from corpus.markup import plain, split_sentences
from corpus.search import Hit, Results
from corpus.search.needs import SUBJECT
from corpus.search.query import Query

from .excerpts import Excerpt
from .statements import Statement, figures_in, first_cell

NAME = re.compile(r"(?<= )[A-Z][A-Za-z]{2,}")
AFTER_AT = re.compile(r"\bat ([a-z]{3,})")
# As a share of the rarity of a word on no page. The campus's own names are far below it.
RARE_NAME = 0.4
SOMEONE_ELSES = ("for_others", "look_alike")
USUAL_CLUES = 2
SENTENCE_WORDS, SAME_SENTENCE, ON_THE_SUBJECT, MOST_AGREEING = 6, 0.7, 0.4, 2
COMPARABLE = facts.Fact.MONEY | facts.Fact.DATE | facts.Fact.PHONE


def evidence(results: Results, excerpt: Excerpt) -> dict[str, float]:
    query, hit, likeliest = results.asked, excerpt.hit, excerpt.likeliest
    quoted = plain(excerpt.markdown())
    in_view = set(
        terms(" ".join([hit.site, hit.scope.speaker, *hit.scope.audiences, *likeliest.headings, quoted]))
    )
    has_fact = facts.match(query.asks, facts.held(quoted))
    others = (signals.get(name, 0) for signals in (hit.signals, likeliest.signals) for name in SOMEONE_ELSES)
    return {
        "hit": hit.signals["share"],
        "chance": math.log(excerpt.chance),
        "relevance": (1 - query.needs.weight) * hit.signals.get("cross_encoder", 0),
        "heading": likeliest.signals["heading"],
        # Where no standard question speaks for it, the student's own words must.
        "rare_word": (1 - query.focus.closeness) * _rarest(query, in_view),
        # A page that has no rival needs no other to agree.
        "agreement": max(len(agreeing(results, excerpt)), MOST_AGREEING * _uncontested(results, hit)),
        "clues": query.clues_in(in_view) - query.clue_share(USUAL_CLUES),
        "has_fact": has_fact,
        "lacks_fact": float(bool(query.asks) and not has_fact),
        "words_left_out": _left_out(results, in_view | set(terms(hit.text))),
        "subject_left_out": query.focus.closeness * (1 - _subject_share(query, in_view)),
        "needs_left_out": query.needs.weight - query.needs.share(excerpt.met),
        "other_subject": query.needs.weight * (SUBJECT not in excerpt.met),
        "not_owner": hit.signals.get("not_owner", 0),
        "local": max(hit.signals.get("local", 0), hit.signals.get("news", 0)),
        "for_others": max(others),
        "age": likeliest.signals["age"],
    }


def agreeing(results: Results, excerpt: Excerpt) -> list[Hit]:
    """Other pages that give the same figure in a line on the same subject, or the same sentence."""
    query, said = results.asked, excerpt.likeliest
    figures, words = figures_in(said.text), set(terms(said.text))

    def says_the_same(hit: Hit) -> bool:
        shares_a_figure = not figures.isdisjoint(figures_in(hit.text))
        for line, theirs in _lines(hit.text):
            shared = len(words & theirs)
            is_alike = len(words) >= SENTENCE_WORDS and shared >= SAME_SENTENCE * (
                len(words) + len(theirs) - shared
            )
            if is_alike and figures == figures_in(line):
                return True
            if shares_a_figure and figures & figures_in(line) and facts.match(query.asks, facts.held(line)):
                around = theirs.union(terms(f"{hit.title} {hit.section}"))
                if query.coverage(around) >= ON_THE_SUBJECT:
                    return True
        return False

    others = [hit for hit in results.hits if hit.document_id != said.hit.document_id and says_the_same(hit)]
    pages = {hit.document_id: hit for hit in others[::-1]}
    return sorted(pages.values(), key=others.index)[:MOST_AGREEING]


@lru_cache(maxsize=64)
def _lines(text: str) -> list[tuple[str, set[str]]]:
    """Each sentence with its terms."""
    sentences = (sentence for line in text.split("\n") for sentence in split_sentences(line))
    return [(sentence, set(terms(sentence))) for sentence in sentences if sentence]


def _uncontested(results: Results, hit: Hit) -> float:
    """Its page's share of the hits, or its own within one document. 0 if the reranker sees no answer."""
    own = [other for other in results.hits if other.document_id == hit.document_id]
    share = sum(math.exp(other.signals["share"]) for other in (own if own != results.hits else [hit]))
    return share**3 * (hit.signals.get("cross_encoder", 0) > 0)


def _rarest(query: Query, in_view: set[str]) -> float:
    """A rare word of the question, such as a name, shows that this is the very page."""
    return max((query.rarity[term] for term in query.own.keys() & in_view), default=0) / query.rarest_possible


def _subject_share(query: Query, in_view: set[str]) -> float:
    """How fully the quote names what the standard question is about, in its words or in an official term."""
    names = (len(name & in_view) / len(name) for name in query.names if len(name) > 1)
    return max(query.coverage(in_view), max(names, default=0) ** 2)


def _left_out(results: Results, on_page: set[str]) -> float:
    """The share of the last message, by rarity, that neither the passage nor the book explains."""
    query = results.asked
    said = set(terms(query.focus.said)) & query.own.keys() or query.own.keys()
    masses = {term: query.own[term] * query.rarity[term] for term in said}
    explained = dict.fromkeys(query.focus.usual | query.standard_terms, query.focus.closeness)
    missing = sum(mass * (1 - explained.get(term, 0)) for term, mass in masses.items() if term not in on_page)
    return missing / (sum(masses.values()) or 1) + query.unknown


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


def contradicts(results: Results, first: Excerpt, other: Excerpt, *, is_credible: bool) -> bool:
    """Whether two pages, for the same students and time, answer with different sums, dates or phones."""
    kind = results.asked.asks & COMPARABLE
    one, two = first.likeliest, other.likeliest
    if first.hit.document_id == other.hit.document_id or first.scope.audiences != other.scope.audiences:
        return False
    if first.scope.period != other.scope.period or not all(kind & facts.held(s.text) for s in (one, two)):
        return False
    # Two tables may give one fee by the term and by the year.
    if min(first.rows, other.rows) > 1 and terms(first_cell(one.text)) != terms(first_cell(two.text)):
        return False
    fits_as_well = two.signals["with_headings"] >= one.signals["with_headings"]
    is_a_twin = first.scope.speaker == other.scope.speaker and _wording_of(one) == _wording_of(two)
    ours, theirs = (figures_in(plain(excerpt.markdown())) for excerpt in (first, other))
    differs = not figures_in(one.text) & theirs and not figures_in(two.text) & ours
    return differs and (is_a_twin or (is_credible and fits_as_well and other.chance >= first.chance / 2))


def _wording_of(statement: Statement) -> list[str]:
    """With its headings, and without its figures."""
    return list(filter(str.isalpha, terms(" ".join([*statement.headings, statement.text]))))
