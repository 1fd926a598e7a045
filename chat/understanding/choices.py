"""The readings of a question that has several, where nothing decides among them."""

from collections.abc import Container

from chat.standards.matching import Matches
from chat.standards.standard import Standard, standards
from corpus.language.detection import Language
from corpus.language.words import terms

from .keywords import keywords, spelt_out, topic

MOST = 3
# A reading is at least this like the message, and no further than this behind the likeliest.
LEAST_LIKENESS, BEHIND = 0.42, 0.28


def readings(said: str, matches: Matches, answerable: Container[str]) -> list[Standard]:
    """Standard questions of different offices that each hold all that the message says. None, or several."""
    if topic(said) or len(keywords(said)) > 1 or not matches.likeness:
        return []
    stems = set(terms(" ".join(keywords(said)) or spelt_out(said)))
    floor = max(LEAST_LIKENESS, max(matches.likeness.values()) - BEHIND)
    by_office: dict[str, Standard] = {}
    for key in sorted(matches.likeness, key=matches.likeness.__getitem__, reverse=True):
        standard = standards().get(key) if matches.likeness[key] >= floor and key in answerable else None
        if standard and stems <= set(terms(" ".join([standard.asks, *standard.terms]))):
            by_office.setdefault(standard.office, standard)
    return list(by_office.values())[:MOST] if len(by_office) > 1 else []


def worded(standard: Standard, language: Language) -> str:
    return standard.spanish[0] if language == "es" and standard.spanish else standard.asks
