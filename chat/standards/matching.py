"""Finds the standard question that a message means, those that it comes close to, and its office."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from chat import meaning
from corpus.language.courtesies import without_courtesies
from corpus.language.words import CONVERSATIONAL_TERMS, folded, terms

from . import fitted
from .differences import differences
from .signals import CANDIDATES, Index, Known, texts_of, without_background
from .standard import Standard, standards

MEANS_FROM = 0.65
CLOSE_FROM = 0.5
# In the vote on the office, "none of them" stands as a question this alike.
NO_OFFICE, SHARPNESS = 0.45, 18
SHORTEST_RESPELT, MOST_RESPELT = 5, 40
UNLIKELY = 0.02
FEW_QUESTIONS = 30


@dataclass(frozen=True)
class Match:
    standard: Standard
    score: float
    """The estimated chance that the message means it, were it not for `differs`."""
    likeness: float
    """From about 0.5, on the same subject, to 1."""
    text: str = ""
    """The message, unless it has the very words of the question."""
    means: bool = False

    @cached_property
    def differs(self) -> tuple[str, ...]:
        """The audiences, terms and numbers that make the message another question."""
        return differences(self.text, self.standard) if self.text else ()

    @property
    def why(self) -> str:
        verdict = "means" if self.means else "comes close to"
        but = f", but names {', '.join(self.differs)}" if self.differs else ""
        return (
            f"{verdict} “{self.standard.asks}” (chance {self.score:.2f}, likeness {self.likeness:.2f}){but}"
        )


@dataclass(frozen=True)
class Matches:
    nearest: tuple[Match, ...] = ()
    """Those that the message means or comes close to, the best first. Only the first can be meant."""
    offices: dict[str, float] = field(default_factory=dict)
    """For the likely kinds of office, the chance that it owns the subject, the likeliest first."""
    likeness: dict[str, float] = field(default_factory=dict)
    """To every question, by id."""

    @property
    def office(self) -> str:
        return next(iter(self.offices), "")

    @property
    def meant(self) -> Standard | None:
        return self.nearest[0].standard if self.nearest and self.nearest[0].means else None


def match(text: str, ignoring: Sequence[str] = ()) -> Matches:
    """`ignoring` lists the campus's names."""
    text = plain(text, ignoring)
    found = _in_the_book(text) if terms(text) and meaning.vector(text) is not None else Matches()
    if not (exact := _by_wording().get(text)):
        return found
    others = [replace(other, means=False) for other in found.nearest if other.standard is not exact]
    nearest = (Match(exact, 1.0, 1.0, means=True), *others)
    return Matches(nearest, {exact.office: 1.0} if exact.office else found.offices, found.likeness)


@lru_cache(maxsize=64)  # the follow-ups ask again what understanding asked
def _in_the_book(text: str) -> Matches:
    return compare(book_index(), text)


def plain(text: str, ignoring: Sequence[str] = ()) -> str:
    """Folded English, respelt, without courtesies or the campus's name."""
    text = meaning.gist(without_courtesies(re.sub(r"(?<=\w)\+\+|(?<=[A-Za-z])#", " plus", text)))
    for name in sorted(filter(None, map(folded, ignoring)), key=len, reverse=True):
        text = re.sub(rf"\b(?:at |to |for )?(?:the )?{re.escape(name)}s?\b", "", text)
    said = re.sub(r"(?<=[a-z])(?=\d{3})", " ", text).split()
    return " ".join([*map(_respelt, said[:MOST_RESPELT]), *said[MOST_RESPELT:]])


@lru_cache(maxsize=8192)
def _respelt(word: str) -> str:
    """Mends a dropped, doubled or swapped letter. A changed one often makes another word: lease, leave."""
    if len(word) < SHORTEST_RESPELT or not word.isalpha() or word in _words() or meaning.rank(word):
        return word
    near = (found[0] for found in process.extract(word, _words(), scorer=OSA.distance, score_cutoff=1))
    mistyped = (
        other
        for other in near
        if other[0] == word[0] and (len(other) != len(word) or set(other) == set(word))
    )
    return min(mistyped, default=word)


@cache
def _words() -> frozenset[str]:
    return frozenset(
        word for standard in standards().values() for text in texts_of(standard) for word in text.split()
    )


def compare(index: Index, text: str, without: Sequence[int] = ()) -> Matches:
    """Needs the embedder. `without` lists the rows of the index to pass over."""
    places = _placed([text, without_background(text)])
    likeness = index.likeness(places[0])
    likeness[list(without)] = -1
    rows = np.argsort(-likeness)[:CANDIDATES].tolist()
    found = [
        Match(index.questions[row].standard, float(chance), float(likeness[row]), text)
        for row, chance in zip(rows, index.fitted.chances(index.signals(text, places, rows)), strict=True)
    ]
    best, *rest = sorted(found, key=lambda one: -one.score)
    best = replace(best, means=best.score >= MEANS_FROM and not best.differs)
    nearest = tuple(one for one in (best, *rest) if one.means or one.likeness >= CLOSE_FROM)
    by_id = dict(zip(index.ids, likeness.tolist(), strict=True))
    return Matches(nearest, _offices(index, likeness, best), by_id)


def _offices(index: Index, likeness: np.ndarray, best: Match) -> dict[str, float]:
    """The question that is meant speaks first, and the neighbours share what doubt is left."""
    sure = best.score if best.means else 0.0
    shares = (1 - sure) * fitted.softmax(SHARPNESS * np.append(likeness, NO_OFFICE))[:-1]
    votes = dict(zip(index.offices.tolist(), np.bincount(index.office_rows, shares).tolist(), strict=True))
    votes[best.standard.office] += sure
    ranked = sorted(votes.items(), key=lambda vote: -vote[1])
    return {office: chance for office, chance in ranked if office and chance >= UNLIKELY}


def strange_terms(text: str, standard: Standard) -> set[str]:
    """Those of a message that the question never has, and that few others have: "mattress", not "campus"."""
    words, needed = known(standard), terms(" ".join(standard.needs))
    unused = set(terms(plain(text))).difference(
        words.vocabulary, words.answered_in, needed, CONVERSATIONAL_TERMS
    )
    return {stem for stem in unused if len(book_index().users.get(stem, ())) <= FEW_QUESTIONS}


def warm() -> None:
    match("How much is tuition?")


@cache
def _by_wording() -> dict[str, Standard]:
    """A text that two questions share means neither."""
    users = defaultdict(set)
    for standard in standards().values():
        for text in texts_of(standard):
            users[text].add(standard.id)
    return {text: standards()[min(ids)] for text, ids in users.items() if len(ids) == 1}


@cache
def book_index() -> Index:
    return Index(list(map(known, standards().values())), fitted.shipped())


@lru_cache(maxsize=8192)
def known(standard: Standard) -> Known:
    """Only a question that has changed since the fit is embedded here."""
    shipped = fitted.shipped()
    if len(rows := np.flatnonzero(shipped.fingerprints == fitted.fingerprint(standard))):
        return Known(standard, shipped.places[rows[0] : rows[-1] + 1])
    return Known(standard, _placed(texts_of(standard)))


def _placed(texts: Sequence[str]) -> np.ndarray:
    return fitted.shipped().place(texts, np.array(list(map(meaning.vector, texts))))
