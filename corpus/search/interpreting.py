"""Reads a query: into the site's language and spelling, and into weighted terms."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from django.utils import timezone
from rapidfuzz import process
from rapidfuzz.distance import OSA

from corpus import localmodels
from corpus.language import detection, spanish
from corpus.language.courses import with_spaced_codes
from corpus.language.courtesies import without_courtesies
from corpus.language.glossary import Glossary, shipped
from corpus.language.periods import month_of
from corpus.language.words import CONVERSATIONAL_TERMS, terms, words
from corpus.localmodels import ModelUnavailableError
from corpus.markup import tidy

from .database import Setting
from .focus import Focus
from .index import Snapshot
from .query import Query, inverse_frequency, term_weights

OWN_WORDS_YIELD = 0.3
OFFICIAL_WEIGHT = 0.4
CLUE_WEIGHT = 0.2
ADDED_WEIGHT = 0.4
DERIVED_WEIGHT = 0.3
SHORTEST_ROOT, LONGEST_SUFFIX = 5, 2
MOST_CORRECTIONS = 8
EVERYDAY_RANK = 3500
PLAIN_WORD = re.compile(r"(?<![\w'’@./])[A-Za-z]{4,25}(?![\w'’@/])")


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

    own = term_weights(text) | term_weights(" ".join(campus_words))
    weights = dict.fromkeys(_derived(own.keys() - CONVERSATIONAL_TERMS, index), DERIVED_WEIGHT)
    for wording, weight in (
        (" ".join(added), ADDED_WEIGHT),
        (" ".join([*focus.names, focus.answer_like]), OFFICIAL_WEIGHT * focus.closeness),
        (" ".join(focus.clues), CLUE_WEIGHT * focus.closeness),
        (focus.wording, focus.closeness),
    ):
        for term, share in term_weights(wording).items():
            weights[term] = max(weights.get(term, 0), weight * share)
    for term, weight in own.items():
        weights[term] = max(weights.get(term, 0), weight * (1 - OWN_WORDS_YIELD * focus.closeness))
    counts = {term: index.chunks.doc_freq("text", term) for term in weights}
    rarity = {term: inverse_frequency(count, index.chunks.num_docs) for term, count in counts.items()}
    # An editor's synonym makes its word a known one.
    explained = set(terms(" ".join(said for said, means in setting.synonyms if means in campus_words)))
    own = {term: weight for term, weight in own.items() if counts[term] or term not in explained}
    missing = {term for term in own if not counts[term]} - CONVERSATIONAL_TERMS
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


def _present(index: Snapshot) -> int:
    """This month, or on a site that has not been read for years, the last year that it says much of."""
    today = timezone.now().date()
    years = range(today.year - 15, today.year + 1)
    if not index.chunks_by_year:
        index.chunks_by_year.update({year: index.chunks.doc_freq("year", year) for year in years})
    counts = index.chunks_by_year
    latest = max(year for year, count in counts.items() if 4 * count >= max(counts.values()))
    return month_of(today) if latest >= today.year - 1 else 12 * latest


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
