"""Finds the standard question that a message means, those that it comes close to, and its office."""

import re
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from chat import meaning
from corpus.language import audiences
from corpus.language.courtesies import without_courtesies
from corpus.language.semesters import SEASONS
from corpus.language.words import folded, terms

from . import fitted
from .signals import Index, Known, texts_of
from .standard import Standard, standards

MEANS_FROM = 0.5
CLOSE_FROM = 0.5
# In the vote on the office, "none of them" stands as a question this alike.
NO_OFFICE, SHARPNESS = 0.45, 18
UNLIKELY = 0.02
_building = threading.Lock()

Pull = Callable[[Standard], float]
"""What a conversation adds to a question's likeness. About 0.06 settles a tie between offices."""


@dataclass(frozen=True)
class Match:
    standard: Standard
    score: float
    """The estimated chance that the message means it, were it not for `differs`."""
    likeness: float
    """From about 0.5, on the same subject, to 1."""
    differs: tuple[str, ...] = ()
    """The audiences, terms and numbers that make the message another question."""
    means: bool = False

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


def match(
    text: str, pull: Pull | None = None, ignoring: Sequence[str] = (), own: tuple[Standard, ...] = ()
) -> Matches:
    """`ignoring` lists the campus's names, and `own` its editors' questions."""
    text = plain(text, ignoring)
    vector = meaning.vector(text) if terms(text) else None
    with _building:
        exact = _by_wording(own).get(text)
        index = None if vector is None else _index(own)
    found = Matches() if index is None or vector is None else compare(index, text, vector, pull)
    if not exact:
        return found
    others = [replace(other, means=False) for other in found.nearest if other.standard is not exact]
    nearest = (Match(exact, 1.0, 1.0, means=True), *others)
    return Matches(nearest, {exact.office: 1.0} if exact.office else found.offices, found.likeness)


def plain(text: str, ignoring: Sequence[str] = ()) -> str:
    """Folded English, without courtesies or the campus's name."""
    text = meaning.gist(without_courtesies(re.sub(r"(?<=\w)\+\+|(?<=[A-Za-z])#", " plus", text)))
    for name in sorted(filter(None, map(folded, ignoring)), key=len, reverse=True):
        text = re.sub(rf"\b(?:at |to |for )?(?:the )?{re.escape(name)}s?\b", "", text)
    return " ".join(text.split())


def compare(index: Index, text: str, vector: np.ndarray, pull: Pull | None = None) -> Matches:
    place = index.fitted.place([text], vector[None])[0]
    every = [known.standard for known in index.questions]
    likeness = index.likeness(place) + (np.array(list(map(pull, every))) if pull else 0)
    rows, signals = index.signals(text, place, likeness)
    found = [
        Match(every[row], float(chance), float(likeness[row]), differences(text, every[row]))
        for row, chance in zip(rows, index.fitted.chances(signals), strict=True)
    ]
    best, *rest = sorted(found, key=lambda one: -one.score)
    best = replace(best, means=best.score >= MEANS_FROM and not best.differs)
    nearest = tuple(one for one in (best, *rest) if one.means or one.likeness >= CLOSE_FROM)
    by_id = dict(zip((standard.id for standard in every), likeness.tolist(), strict=True))
    return Matches(nearest, _offices(every, likeness, best), by_id)


def _offices(every: Sequence[Standard], likeness: np.ndarray, best: Match) -> dict[str, float]:
    """The question that is meant speaks first, and the neighbours share what doubt is left."""
    sure = best.score if best.means else 0.0
    votes = defaultdict(float, {best.standard.office: sure})
    shares = (1 - sure) * fitted.softmax(SHARPNESS * np.append(likeness, NO_OFFICE))[:-1]
    for standard, share in zip(every, shares.tolist(), strict=True):
        votes[standard.office] += share
    ranked = sorted(votes.items(), key=lambda vote: -vote[1])
    return {office: chance for office, chance in ranked if office and chance >= UNLIKELY}


def differences(text: str, standard: Standard) -> tuple[str, ...]:
    """What vectors barely show, and what changes the answer however alike the rest is."""
    wordings = texts_of(standard)
    ever, always = set().union(*map(_particulars, wordings)), set.intersection(*map(_particulars, wordings))
    said = _particulars(text)
    # An editor's question lists no audiences, so any of them may have another answer.
    telling = standard.audiences if standard.fact else set(audiences.AUDIENCES) - set(SEASONS)
    others = audiences.said_in(text).intersection(telling) - audiences.said_in(" . ".join(wordings))
    return tuple(sorted((said - ever) | others)) + tuple(f"no {part}" for part in sorted(always - said))


def _particulars(text: str) -> set[str]:
    """Seasons, numbers, and letters that name something, as in "lot B"."""
    seasons = {SEASONS[word].lower() for word in text.split() if word in SEASONS}
    return seasons | set(re.findall(r"\d+|(?<= )[b-hj-z]$|(?<= )a$", text))


def warm() -> None:
    match("How much is tuition?")


@lru_cache(maxsize=2)
def _by_wording(own: tuple[Standard, ...]) -> dict[str, Standard]:
    """A text that two standard questions share means neither. An editor's question overrules them."""
    users = defaultdict(set)
    for standard in standards().values():
        for text in texts_of(standard):
            users[text].add(standard.id)
    shipped = {text: standards()[min(ids)] for text, ids in users.items() if len(ids) == 1}
    return shipped | {text: standard for standard in own for text in texts_of(standard) if text}


@lru_cache(maxsize=2)
def _index(own: tuple[Standard, ...]) -> Index:
    return Index([known(standard) for standard in (*standards().values(), *own)], fitted.shipped())


@lru_cache(maxsize=8192)
def known(standard: Standard) -> Known:
    """Only a question that has changed since the fit is embedded here."""
    shipped = fitted.shipped()
    if len(rows := np.flatnonzero(shipped.fingerprints == fitted.fingerprint(standard))):
        return Known(standard, shipped.centres[rows[0]])
    texts = texts_of(standard)
    return Known(standard, shipped.place(texts, np.array(list(map(meaning.vector, texts)))).mean(axis=0))
