"""Which courses are about a topic."""

from contextlib import suppress

from corpus import localmodels
from corpus.models import Origin
from corpus.search import search

from .catalog import Catalog, Level, number_of, subject_of
from .matching import stems

FOR_BEGINNERS = stems("intro introduction introductory beginning beginner basics fundamentals elementary")
NOT_A_FIRST_CHOICE = stems("laboratory lab seminar topics advanced research")
CANDIDATES = 12
LONGEST_ABBREVIATION = 2  # titles mostly spell out "AI"
SURELY_NEARER = 0.12
NEAR = 0.5  # the similarity of a title that means the topic
NEAR_IF_DESCRIBED = 0.2  # and of one whose description has every word of it


def courses_about(topic: str, catalog: Catalog, subject: str, level: Level | None) -> tuple[list[str], bool]:
    """By title where titles have the words, or else by meaning; and whether the first surely fits."""

    def allowed(code: str) -> bool:
        return subject in ("", subject_of(code)) and level in (None, catalog.level(code))

    asked = stems(topic)

    def distance(code: str) -> tuple[float, int]:
        title = stems(catalog.titles[code])
        penalty = len(catalog.stems[code] - asked) + 2 * len(title & NOT_A_FIRST_CHOICE - asked)
        penalty += 2 * (catalog.level(code) == "graduate")
        return penalty - 3 * bool(asked & FOR_BEGINNERS and title & FOR_BEGINNERS), number_of(code)

    core = " ".join(word for word in topic.split() if not stems(word) & FOR_BEGINNERS)
    titled = sorted(filter(allowed, catalog.holding(core)), key=distance)
    if titled and len(core) > LONGEST_ABBREVIATION:
        return titled, True
    if not catalog.has_pages:  # an extracted course has no page of its own to be found by
        return titled, True
    with suppress(localmodels.ModelUnavailableError):
        described = {
            code: text for code, text in _described(f"{subject} {topic}").items() if code in catalog.titles
        }
        return _nearest(core, {code: text for code, text in described.items() if allowed(code)}, catalog)
    return titled, True


def _described(query: str) -> dict[str, str]:
    """The text of the catalog's own pages that a search finds, by course."""
    hits = search(query, 40, rerank=False).hits
    return {hit.title.partition(":")[0]: hit.text for hit in hits if hit.origin == Origin.CAMPUS}


def _nearest(topic: str, described: dict[str, str], catalog: Catalog) -> tuple[list[str], bool]:
    codes = list(described)[:CANDIDATES]
    if not codes or not stems(topic):
        return [], False
    wanted, *titles = localmodels.embed([topic, *(catalog.titles[code] for code in codes)])
    margins = {
        code: float(wanted @ title) - (NEAR_IF_DESCRIBED if stems(topic) <= stems(described[code]) else NEAR)
        for code, title in zip(codes, titles, strict=True)
    }
    near = sorted((code for code in codes if margins[code] > 0), key=lambda code: -margins[code])
    return near, max(margins.values()) > SURELY_NEARER
