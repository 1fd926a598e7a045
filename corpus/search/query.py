"""A query once it is read: its weighted terms, and how well a text fits them."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from corpus.language import facts
from corpus.language.audiences import said_in
from corpus.language.periods import Period, heading_periods
from corpus.language.words import CONVERSATIONAL_TERMS, terms
from corpus.markup import split_sentences

from .focus import Focus
from .needs import Needs

# From this closeness, a query means its standard question.
MEANS_FROM = 0.8
STANDARD_SHARE = 0.6
ENOUGH_CLUES = 5
# Of the greatest rarity. On a large site, that of a word in one passage in twenty.
DISTINCTIVE = 0.26
CONVERSATIONAL_WEIGHT = 0.3
MOST_TERMS = 48
LINK_WORDS = frozenset(terms("link url website"))


@dataclass(frozen=True)
class Query:
    text: str
    expanded: str
    """The text, followed by the site's words for its colloquial ones."""
    focus: Focus
    weights: dict[str, float]
    """How much each term counts in a keyword search, before its rarity."""
    rarity: dict[str, float]
    """BM25's inverse document frequency of each term."""
    rarest_possible: float
    own: dict[str, float]
    """The weights of the student's own terms, known to the site or not."""
    unknown: float
    """The share of those, by rarity, that no page mentions."""
    owners: dict[str, float]
    """The focus's, of the offices that this site has."""
    present: int
    """The month against which a passage is out of date."""

    @cached_property
    def total(self) -> float:
        return sum(weight * self.rarity[term] for term, weight in self.weights.items()) or 1.0

    @cached_property
    def question(self) -> str:
        """What the models are asked: the standard wording, when the query surely means it."""
        return self.focus.wording if self.focus.closeness >= MEANS_FROM else self.text

    @cached_property
    def shares(self) -> dict[str, float]:
        """Each term's share of the question, by rarity, in the student's words and in the standard ones."""
        standard = STANDARD_SHARE * self.focus.closeness
        shares: dict[str, float] = defaultdict(float)
        for weights, part in ((self.own, 1 - standard), (term_weights(self.focus.wording), standard)):
            masses = {term: weights[term] * self.rarity[term] for term in weights if term in self.weights}
            for term, mass in masses.items():
                shares[term] += part * mass / sum(masses.values())
        return dict(shares)

    def coverage(self, found: Iterable[str]) -> float:
        return sum(map(self.shares.__getitem__, self.shares.keys() & found))

    def fit(self, heading: frozenset[str]) -> float:
        """How nearly a heading says the question, or one of the subject's official names, and no more."""
        wanted = heading.intersection(self.weights)
        if not wanted:
            return 0.0
        names = (len(heading & name) ** 2 / len(name) / len(heading) for name in self.names)
        as_asked = self.coverage(heading) * len(wanted) / len(heading)
        return math.sqrt(max(as_asked, self.focus.closeness * max(names, default=0)))

    def narrowness(self, heading: frozenset[str]) -> float:
        """Words that nobody asked about mark a special case, such as "Visitor" or one programme's name."""
        unasked = [term for term in heading - self._expected if not term.isdigit()]
        return math.sqrt(min(len(unasked), 3) * len(unasked) / (len(heading) or 1))

    @cached_property
    def _expected(self) -> frozenset[str]:
        return self.focus.usual.union(self.weights)

    def clue_share(self, count: float) -> float:
        """From 0 to 1: a few clues say as much as many."""
        return self.focus.closeness * min(count / ENOUGH_CLUES, 1) ** 0.7

    def clues_in(self, found: Collection[str]) -> float:
        return self.clue_share(sum(map(frozenset(found).issuperset, self.clues)))

    def is_look_alike(self, headings: Iterable[frozenset[str]]) -> bool:
        return any(any(map(heading.issuperset, self.not_about)) for heading in headings)

    def share_said(self, names: Iterable[frozenset[str]]) -> float:
        """How much of one of these names the student used, leaving out the standard question's own words."""
        return max((min(2 * len(self._rare & name) / len(name), 1) for name in names if name), default=0)

    @cached_property
    def _rare(self) -> set[str]:
        least = DISTINCTIVE * self.rarest_possible
        return {term for term in self.own if self.rarity[term] > least} - self.standard_terms

    @cached_property
    def names(self) -> list[frozenset[str]]:
        return list(filter(None, (frozenset(terms(name)) for name in self.focus.names)))

    @cached_property
    def phrases(self) -> set[tuple[str, str]]:
        return {
            pair for name in (self.text, self.question, *self.focus.names) for pair in pairwise(terms(name))
        }

    @cached_property
    def answer_like(self) -> set[str]:
        """The terms that the usual answer has, and the question does not."""
        return set(terms(self.focus.answer_like)) - self.shares.keys()

    @cached_property
    def needs(self) -> Needs:
        """Those of a question that is only close count for little."""
        return Needs.of(self.focus.needs, self.focus.closeness**2)

    @cached_property
    def official_terms(self) -> Needs:
        """Any one of them, word for word."""
        return Needs.of([",".join(self.focus.names)], self.focus.closeness)

    @cached_property
    def other_subjects(self) -> Needs:
        others = (words for words in self.focus.not_about if frozenset(terms(words)) in self.not_about)
        return Needs.of(others, self.focus.closeness)

    @cached_property
    def clues(self) -> list[frozenset[str]]:
        clues = (frozenset(terms(clue)) for clue in self.focus.clues)
        return [clue for clue in clues if not clue <= self.shares.keys()]

    @cached_property
    def standard_terms(self) -> set[str]:
        close = self.focus.closeness >= 0.5
        return set(terms(" ".join([self.focus.wording, *self.focus.names]))) if close else set()

    @cached_property
    def not_about(self) -> list[frozenset[str]]:
        others = (frozenset(terms(words)) for words in self.focus.not_about if self.focus.closeness >= 0.5)
        return [other for other in others if not other <= self.shares.keys()]

    @cached_property
    def asks(self) -> facts.Fact:
        said = facts.asked(split_sentences(self.focus.said or self.text)[-1])
        return (said & self.focus.fact or self.focus.fact) if self.focus.closeness >= MEANS_FROM else said

    @cached_property
    def wants_a_link(self) -> bool:
        return not LINK_WORDS.isdisjoint(self.own)

    @cached_property
    def audiences(self) -> frozenset[str]:
        return self.focus.audiences | said_in(f"{self.text} {self.question}")

    @cached_property
    def periods(self) -> tuple[Period, ...]:
        """The terms and years that the query names."""
        return heading_periods(self.text)


def term_weights(text: str) -> dict[str, float]:
    said = terms(text)[-MOST_TERMS:]
    return {term: CONVERSATIONAL_WEIGHT if term in CONVERSATIONAL_TERMS else 1.0 for term in said}


def inverse_frequency(count: int, total: int) -> float:
    # Counts include deleted entries until their segment is merged, so they can pass the total.
    return math.log(1 + (max(total - count, 0) + 0.5) / (count + 0.5))
