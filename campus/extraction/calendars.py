"""Academic dates, from the pages that are an academic calendar."""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from corpus.language.semesters import find_term

from .dated_rows import dated_rows
from .found import Found, Weight
from .outline import Outline, word_set

CALENDAR = re.compile(r"calendar|\bdates\b|deadlines", re.IGNORECASE)
TERM_LIFE = re.compile(
    r"\b(classes|instruction|semester|quarter|term) (begin|start|end)|(first|last) day of (\w+ )?(class"
    r"|instruction)"
    r"|\bfinal(s| exam)|\b(spring|fall|winter|thanksgiving) (break|recess)|last day to (add|drop|withdraw)",
    re.IGNORECASE,
)
# A calendar whose title or site says more than this belongs to one school or programme, not to the campus.
CAMPUS_WIDE = word_set(
    """
    about academic academics affairs and at ay calendar calendars campus catalog catalogue class college
    content current dates deadlines docs documents en enrollment fall files for full holidays home hub
    important index info key life list media of office official onestop pages pdf programs provost quarter
    records registrar registration resources s semester services site sites spring student students summer
    term the undergraduate university uploads view winter www year
    """
)
INSTITUTION = re.compile(
    r"\buniversity\b|\bcollege$|\binstitute of technology\b|^\S+\.\w{2,3}$", re.IGNORECASE
)
A_PART = re.compile(r"\b(open|school|extension|law|medicine|continuing)\b", re.IGNORECASE)
ACADEMIC_CALENDAR = re.compile(r"academic (year )?calendar", re.IGNORECASE)
LEAST_SIGNS = 2


def academic_dates(page: Outline) -> Iterator[Found]:
    if page.is_dated or not _is_an_academic_calendar(page):
        return
    audience = _audience(page)
    # An office's own list of deadlines is left to search: out of its page, a row would pass for the campus's.
    if audience and not ACADEMIC_CALENDAR.search(page.title):
        return
    for fields in dated_rows(page):
        stated = {name: value for name, value in (fields | {"audience": audience}).items() if value}
        yield Found("calendar", stated, Weight.OWN_PAGE)


def _is_an_academic_calendar(page: Outline) -> bool:
    if ACADEMIC_CALENDAR.search(page.title):
        return True
    if not (CALENDAR.search(f"{page.title} {page.path}") or find_term(page.markdown[:200])):
        return False
    return len({found[0].lower() for found in TERM_LIFE.finditer(page.markdown)}) >= LEAST_SIGNS


def _audience(page: Outline) -> str:
    """The school or office that the calendar is for, or "" if it is the whole campus's."""
    host = (urlsplit(page.url).hostname or "").split(".")
    general = CAMPUS_WIDE | {*host[-2:], *re.findall(r"\w+", page.campus.lower())}
    for name in (page.site, page.title):
        if _own_words(name, general) and not (INSTITUTION.search(name) and not A_PART.search(name)):
            return page.site if name == page.site else " ".join(_own_words(name, general))
    if "academic calendar" in page.title.lower() and page.site:
        return ""
    folders = page.path.split("/")[:-1]
    return " ".join(_own_words(" ".join([*host[:-2], *folders]), general))[:100].title()


def _own_words(name: str, general: frozenset[str]) -> list[str]:
    return [word for word in re.findall(r"[^\W\d_]{2,}", name) if word.lower() not in general]
