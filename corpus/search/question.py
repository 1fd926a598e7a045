"""Reads a query: into the site's language and spelling, and into weighted terms."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from corpus import localmodels
from corpus.language import detection, facts, spanish
from corpus.language.courses import with_spaced_codes
from corpus.language.courtesies import without_courtesies
from corpus.language.glossary import Glossary, shipped
from corpus.language.semesters import latest_year
from corpus.language.words import CONVERSATIONAL, WORDS, terms
from corpus.localmodels import ModelUnavailableError
from corpus.markup import split_sentences, tidy

from . import cues
from .database import Setting
from .index import Snapshot

ADDED_WEIGHT = 0.4
CONVERSATIONAL_WEIGHT = 0.3
DERIVED_WEIGHT = 0.3
SHORTEST_ROOT, LONGEST_SUFFIX = 5, 2
MOST_TERMS = 48
MOST_CORRECTIONS = 8
EVERYDAY_RANK = 3500
PLAIN_WORD = re.compile(r"(?<![\w'’@./])[A-Za-z]{4,25}(?![\w'’@/])")
_CONVERSATIONAL = frozenset(terms(CONVERSATIONAL))


@dataclass(frozen=True)
class Question:
    text: str
    expanded: str
    """The text, followed by the site's words for its colloquial ones."""
    weights: dict[str, float]
    """How much each term counts, before its rarity."""
    rarity: dict[str, float]
    """BM25's inverse document frequency of each term."""
    rarest_possible: float
    unknown: float
    """The share of the question, by rarity, that no page mentions."""
    asks: int
    audiences: int
    names_a_year: bool

    def coverage(self, found: Iterable[str]) -> float:
        """The share of the question, by rarity, that these terms hold."""
        return (
            sum(self.weights[term] * self.rarity[term] for term in self.weights.keys() & found) / self.total
        )

    @cached_property
    def total(self) -> float:
        return sum(weight * self.rarity[term] for term, weight in self.weights.items()) or 1.0


def read(query: str, index: Snapshot, setting: Setting) -> Question:
    text = with_spaced_codes(" ".join(tidy(query).split()))
    # A campus that publishes in Spanish is searched in Spanish.
    if detection.detect(text) == "es" and _pages_with("que", index) < index.pages.num_docs / 2:
        text = spanish.in_english(text, lambda word: _pages_with(word, index) > 0)
    _, campus_words = Glossary((said, means, True) for said, means in setting.synonyms).apply(text)
    text, added = shipped("informal").apply(text)
    text = _respelt(_without_campus_name(without_courtesies(text), setting.main_host or ""), index)

    weights = dict.fromkeys(terms(" ".join(added)), ADDED_WEIGHT) | dict.fromkeys(
        terms(" ".join(campus_words)), 1.0
    )
    own = terms(text)[-MOST_TERMS:]
    weights |= {term: CONVERSATIONAL_WEIGHT if term in _CONVERSATIONAL else 1.0 for term in own}
    weights = dict.fromkeys(_derived(set(own) - _CONVERSATIONAL, index), DERIVED_WEIGHT) | weights
    counts = {term: index.chunks.doc_freq("text", term) for term in weights}
    rarity = {term: inverse_frequency(count, index.chunks.num_docs) for term, count in counts.items()}
    mass = {term: weights[term] * rarity[term] for term in own}
    missing = {term for term in mass if not counts[term]} - _CONVERSATIONAL
    missing -= _everyday_terms(text) if missing else set()
    return Question(
        text=text,
        expanded=" ".join([text, *campus_words, *added]),
        weights={term: weight for term, weight in weights.items() if counts[term]},
        rarity=rarity,
        rarest_possible=inverse_frequency(0, index.chunks.num_docs),
        unknown=sum(mass[term] for term in missing) / (sum(mass.values()) or 1),
        asks=facts.asked(split_sentences(text)[-1]),
        audiences=cues.asked_as(text),
        names_a_year=bool(latest_year(text)),
    )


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
    words = dict.fromkeys(word.lower() for word in PLAIN_WORD.findall(text))
    unknown = [word for word in words if not any(index.chunks.doc_freq("text", term) for term in terms(word))]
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
        words = (word for word in WORDS.analyze(text) if word.isalpha())
        return set(terms(" ".join(word for word in words if (rank(word) or math.inf) < EVERYDAY_RANK)))
    return set()


def _nearest(word: str, index: Snapshot) -> str | None:
    if word[0] not in index.words_by_initial:
        index.words_by_initial[word[0]] = dict(index.pages.terms_with_prefix("words", word[0]))
    counts = index.words_by_initial[word[0]]
    edits = 1 if len(word) < 8 else 2
    close = process.extract(word, list(counts), scorer=OSA.distance, score_cutoff=edits, limit=20)
    return min(close, key=lambda match: (match[1], -counts[match[0]]))[0] if close else None
