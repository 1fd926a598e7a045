from . import (
    aid,
    clashes,
    closures,
    courses,
    dates,
    events,
    people,
    places,
    prerequisites,
    programs,
    sections,
    topics,
)
from .base import LookUp

LOOK_UPS: list[LookUp] = [
    topics.FIND,
    courses.LOOK_UP,
    courses.COMPARE,
    prerequisites.TRACE,
    prerequisites.UNLOCKS,
    prerequisites.ELIGIBILITY,
    programs.REQUIREMENTS,
    sections.FIND,
    clashes.CLASHES,
    dates.FIND,
    dates.BETWEEN,
    closures.FIND,
    events.FIND,
    places.FIND,
    people.FIND,
    aid.FIND,
]
