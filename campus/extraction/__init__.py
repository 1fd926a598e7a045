"""Campus facts read from pages, with no language model. The extractors are pure functions of one page."""

from .aid import aid
from .calendars import academic_dates
from .courses import courses
from .found import Found
from .outline import Outline
from .people import people
from .programs import programs

# Raise it when the extractors change, and every page is read again.
VERSION = 1
EXTRACTORS = (people, aid, courses, programs, academic_dates)


def extract(page: Outline) -> list[Found]:
    return [found for extractor in EXTRACTORS for found in extractor(page)]
