"""What a standard question tells search: the official wording, the owner, and the kind of fact."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

from campus.names import campus_names
from chat.question import Part
from corpus.language.facts import Fact
from corpus.language.words import terms
from corpus.search import Focus

from .matching import CLOSE_FROM, match
from .standard import Standard, standards

FACTS = {
    "money": Fact.MONEY,
    "date": Fact.DATE,
    "hours": Fact.TIME,
    "phone": Fact.PHONE,
    "email": Fact.EMAIL,
    "contact": Fact.PHONE | Fact.EMAIL,
    "place": Fact.PLACE,
    "quantity": Fact.QUANTITY,
}
# The share of campuses on which another office than the usual one owns a subject, where the book names one.
OWNED_ELSEWHERE = 0.35
ONLY_CLOSE = 0.6
SEVERAL_OFFICES = 5
PAGE_FURNITURE = terms(
    "faq faqs frequently asked questions q overview home welcome general details instructions"
)
VERY_LIKE = 0.8


def focus_for(standard: Standard, closeness: float = 1.0) -> Focus:
    owners = dict.fromkeys(standard.also, OWNED_ELSEWHERE * closeness / (len(standard.also) or 1))
    if standard.office:
        owners[standard.office] = closeness - sum(owners.values())
    return Focus(
        owners=owners,
        closeness=closeness,
        wording=standard.asks,
        names=(*standard.terms, *standard.titles),
        answer_like=standard.says,
        needs=standard.needs,
        clues=standard.clues,
        not_about=standard.not_about,
        usual=_everyones_terms().union(terms(" ".join(standard.wordings))),
        fact=FACTS.get(standard.fact, Fact(0)),
    )


@cache
def _everyones_terms() -> frozenset[str]:
    """Those in the page titles and answers of several offices, such as "information" and "student"."""
    offices = defaultdict(set)
    for standard in standards().values():
        for term in terms(" ".join([standard.asks, standard.says, *standard.titles])):
            offices[term].add(standard.office)
    return frozenset(term for term, using in offices.items() if len(using) >= SEVERAL_OFFICES).union(
        PAGE_FURNITURE
    )


def closeness(score: float, likeness: float, *, same: bool) -> float:
    """Another question on the same subject still lends its official terms."""
    on_the_subject = ONLY_CLOSE * min(max((likeness - CLOSE_FROM) / (VERY_LIKE - CLOSE_FROM), 0), 1)
    return max(score if same else min(score, ONLY_CLOSE), on_the_subject)


def focus_on(text: str) -> Focus:
    found = match(text, ignoring=campus_names())
    if not found.nearest:
        return Focus(owners=found.offices)
    best = found.nearest[0]
    return _near(best.standard, closeness(best.score, best.likeness, same=best.means), found.offices)


def focus_of(part: Part) -> Focus:
    focus = Focus(owners=dict(part.offices))
    if (near := part.standard) and (standard := standards().get(near.key)):
        focus = _near(standard, closeness(near.score, near.likeness, same=near.same), dict(part.offices))
    return replace(focus, said=part.said, audiences=part.audiences)


def _near(standard: Standard, how_close: float, offices: dict[str, float]) -> Focus:
    focus, owners = focus_for(standard, how_close), dict(offices)
    for office in standard.also:
        moved = focus.owners[office]
        owners[office] = owners.get(office, 0) + moved
        owners[standard.office] = max(owners.get(standard.office, 0) - moved, 0)
    return replace(focus, owners=owners)
