"""Reads a query: into the site's language and spelling, and into weighted terms."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from django.utils import timezone
from rapidfuzz import process
from rapidfuzz.distance import OSA

from corpus import localmodels
from corpus.language import detection, facts, spanish
from corpus.language.audiences import said_in
from corpus.language.courses import with_spaced_codes
from corpus.language.courtesies import without_courtesies
from corpus.language.glossary import Glossary, shipped
from corpus.language.periods import Period, heading_periods, month_of
from corpus.language.words import CONVERSATIONAL, terms, words
from corpus.localmodels import ModelUnavailableError
from corpus.markup import split_sentences, tidy

from .database import Setting
from .focus import Focus
from .index import Snapshot
from .needs import Needs

# From this closeness, a query means its standard question.
MEANS_FROM = 0.8
STANDARD_SHARE = 0.6
OWN_WORDS_YIELD = 0.3
OFFICIAL_WEIGHT = 0.4
CLUE_WEIGHT = 0.2
ENOUGH_CLUES = 5
ADDED_WEIGHT = 0.4
# Of the greatest rarity. On a large site, that of a word in one passage in twenty.
DISTINCTIVE = 0.26
CONVERSATIONAL_WEIGHT = 0.3
DERIVED_WEIGHT = 0.3
SHORTEST_ROOT, LONGEST_SUFFIX = 5, 2
MOST_TERMS = 48
MOST_CORRECTIONS = 8
EVERYDAY_RANK = 3500
PLAIN_WORD = re.compile(r"(?<![\w'’@./])[A-Za-z]{4,25}(?![\w'’@/])")
LINK_WORDS = frozenset(terms("link url website"))
_CONVERSATIONAL = frozenset(terms(CONVERSATIONAL))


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
        for weights, part in ((self.own, 1 - standard), (_weighted(self.focus.wording), standard)):
            masses = {term: weights[term] * self.rarity[term] for term in weights if term in self.weights}
            for term, mass in masses.items():
                shares[term] += part * mass / sum(masses.values())
        return dict(shares)

    def coverage(self, found: Iterable[str]) -> float:
        return sum(self.shares[term] for term in self.shares.keys() & found)

    def fit(self, heading: frozenset[str]) -> float:
        """How nearly a heading says the question, or one of the subject's official names, and no more."""
        wanted = heading & self.weights.keys()
        if not wanted:
            return 0.0
        names = (len(heading & name) ** 2 / len(name) / len(heading) for name in self.names)
        as_asked = self.coverage(heading) * len(wanted) / len(heading)
        return math.sqrt(max(as_asked, self.focus.closeness * max(names, default=0)))

    def narrowness(self, heading: frozenset[str]) -> float:
        """Words that nobody asked about mark a special case, such as "Visitor" or one programme's name."""
        unasked = [term for term in heading - self.focus.usual - self.weights.keys() if not term.isdigit()]
        return math.sqrt(min(len(unasked), 3) * len(unasked) / (len(heading) or 1))

    def clue_share(self, count: float) -> float:
        """From 0 to 1: a few clues say as much as many."""
        return self.focus.closeness * min(count / ENOUGH_CLUES, 1) ** 0.7

    def clues_in(self, found: Collection[str]) -> float:
        return self.clue_share(sum(clue.issubset(found) for clue in self.clues))

    def is_look_alike(self, headings: Iterable[frozenset[str]]) -> bool:
        return any(other <= heading for heading in headings for other in self.not_about)

    def share_said(self, names: Iterable[frozenset[str]]) -> float:
        """How much of one of these names the student used, leaving out the standard question's own words."""
        rare = {
            term for term in self.own if self.rarity[term] > DISTINCTIVE * self.rarest_possible
        } - self.standard_terms
        return max((min(2 * len(rare & name) / len(name), 1) for name in names if name), default=0)

    @cached_property
    def names(self) -> list[frozenset[str]]:
        return list(filter(None, (frozenset(terms(name)) for name in self.focus.names)))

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


def read(query: str, focus: Focus, index: Snapshot, setting: Setting) -> Query:
    text = with_spaced_codes(" ".join(tidy(query).split()))
    # A campus that publishes in Spanish is searched in Spanish.
    if detection.detect(text) == "es" and _pages_with("que", index) < index.pages.num_docs / 2:
        english = spanish.in_english(text, lambda word: _pages_with(word, index) > 0)
        # One word that the site uses may as well be a name, or English too.
        first, *others = words(text) or [""]
        text = f"{english} {text}" if not others and _pages_with(first, index) else english
    _, campus_words = Glossary((said, means, True) for said, means in setting.synonyms).apply(text)
    text, added = shipped("informal").apply(text)
    text = _respelt(_without_campus_name(without_courtesies(text), setting.main_host or ""), index)

    own = _weighted(text) | _weighted(" ".join(campus_words))
    weights = dict.fromkeys(_derived(own.keys() - _CONVERSATIONAL, index), DERIVED_WEIGHT)
    for wording, weight in (
        (" ".join(added), ADDED_WEIGHT),
        (" ".join([*focus.names, focus.answer_like]), OFFICIAL_WEIGHT * focus.closeness),
        (" ".join(focus.clues), CLUE_WEIGHT * focus.closeness),
        (focus.wording, focus.closeness),
    ):
        for term, share in _weighted(wording).items():
            weights[term] = max(weights.get(term, 0), weight * share)
    for term, weight in own.items():
        weights[term] = max(weights.get(term, 0), weight * (1 - OWN_WORDS_YIELD * focus.closeness))
    counts = {term: index.chunks.doc_freq("text", term) for term in weights}
    rarity = {term: inverse_frequency(count, index.chunks.num_docs) for term, count in counts.items()}
    # An editor's synonym makes its word a known one.
    explained = set(terms(" ".join(said for said, means in setting.synonyms if means in campus_words)))
    own = {term: weight for term, weight in own.items() if counts[term] or term not in explained}
    missing = {term for term in own if not counts[term]} - _CONVERSATIONAL
    missing -= _everyday_terms(text) if missing else set()
    return Query(
        text=text,
        expanded=" ".join([text, *campus_words, *added]),
        focus=focus,
        weights={term: weight for term, weight in weights.items() if counts[term] and weight},
        rarity=rarity,
        rarest_possible=inverse_frequency(0, index.chunks.num_docs),
        own=own,
        unknown=sum(rarity[t] for t in missing) / (sum(own[t] * rarity[t] for t in own) or 1),
        owners={kind: chance for kind, chance in focus.owners.items() if kind in setting.speakers.offices},
        present=_present(index),
    )


def _weighted(text: str) -> dict[str, float]:
    return {
        term: CONVERSATIONAL_WEIGHT if term in _CONVERSATIONAL else 1.0 for term in terms(text)[-MOST_TERMS:]
    }


def _present(index: Snapshot) -> int:
    """This month, or on a site that has not been read for years, the last year that it says much of."""
    today = timezone.now().date()
    years = range(today.year - 15, today.year + 1)
    if not index.chunks_by_year:
        index.chunks_by_year.update({year: index.chunks.doc_freq("year", year) for year in years})
    counts = index.chunks_by_year
    latest = max(year for year, count in counts.items() if 4 * count >= max(counts.values()))
    return month_of(today) if latest >= today.year - 1 else 12 * latest


def inverse_frequency(count: int, total: int) -> float:
    # Counts include deleted entries until their segment is merged, so they can pass the total.
    return math.log(1 + (max(total - count, 0) + 0.5) / (count + 0.5))


def _derived(roots: Iterable[str], index: Snapshot) -> Iterator[str]:
    """The stemmer leaves "advise" and "advisor" apart. Each term's commonest longer form on the site."""
    for root in (root for root in sorted(roots) if len(root) >= SHORTEST_ROOT and root.isalpha()):
        forms = index.chunks.terms_with_prefix("text", root)
        longer = [(count, term) for term, count in forms if 0 < len(term) - len(root) <= LONGEST_SUFFIX]
        if longer and max(longer)[0] >= index.chunks.doc_freq("text", root) / 5:
            yield max(longer)[1]


def _without_campus_name(text: str, host: str) -> str:
    """Every page is about the campus, so "at Example State" only draws the models off the subject.

    The name is the one in the site's address, or words with those initials.
    """
    if len(name := ["", "", *host.split(".")][-2]) < 3 or not name.isalpha():
        return text
    spelt_out = " ".join(rf"{initial.upper()}[a-z]+" for initial in name)
    shorter = re.sub(rf" (?:at|to|for|from|in) (?:(?i:{name})|{spelt_out})(?=[?.,!]?(?: |$))", "", text)
    return shorter if len(terms(shorter)) > 1 else text


def _pages_with(word: str, index: Snapshot) -> int:
    return index.pages.doc_freq("words", word)


def _respelt(text: str, index: Snapshot) -> str:
    said = dict.fromkeys(word.lower() for word in PLAIN_WORD.findall(text))
    unknown = [word for word in said if not any(index.chunks.doc_freq("text", term) for term in terms(word))]
    fixes = {word: _nearest(word, index) for word in unknown[:MOST_CORRECTIONS] if not _is_english(word)}
    return PLAIN_WORD.sub(lambda word: fixes.get(word[0].lower()) or word[0], text)


def _is_english(word: str) -> bool:
    """A real word that the site lacks is a sign of no answer, and must not be respelt into one it has."""
    with suppress(ModelUnavailableError):
        return localmodels.load(localmodels.EMBEDDER).word_rank(word) is not None
    return not terms(word)


def _everyday_terms(text: str) -> set[str]:
    """A small site lacks many everyday words, and that says nothing about whether it answers."""
    with suppress(ModelUnavailableError):
        rank = localmodels.load(localmodels.EMBEDDER).word_rank
        said = filter(str.isalpha, words(text))
        return set(terms(" ".join(word for word in said if (rank(word) or math.inf) < EVERYDAY_RANK)))
    return set()


def _nearest(word: str, index: Snapshot) -> str | None:
    if word[0] not in index.words_by_initial:
        index.words_by_initial[word[0]] = dict(index.pages.terms_with_prefix("words", word[0]))
    counts = index.words_by_initial[word[0]]
    edits = 1 if len(word) < 8 else 2
    close = process.extract(word, list(counts), scorer=OSA.distance, score_cutoff=edits, limit=20)
    return min(close, key=lambda match: (match[1], -counts[match[0]]))[0] if close else None
