"""Whom a page is written for, and what a student says that they are."""

import re
from functools import lru_cache
from typing import NamedTuple


class Audience(NamedTuple):
    label: str
    written: str
    """How a title, heading or address names them."""
    said: str
    """How a message shows that it is from or about one."""


AUDIENCES = {
    "undergraduate": Audience("undergraduates", r"undergrad\w*", r"undergrad\w*|bachelor\w*"),
    "freshman": Audience(
        "first-year students",
        r"freshm[ae]n|first (?:year|time)",
        r"freshm[ae]n|first (?:year|time) (?:student|applicant)s?"
        r"|high school (?:senior|student)|in high school",
    ),
    "transfer": Audience(
        "transfer students",
        r"transfers?(?! credit)",
        r"transfer(?:r?ing|s)?(?! (?:money|funds|my (?!cred|unit|class)))|community college|junior college",
    ),
    "graduate": Audience(
        "graduate students",
        r"(?<!to )graduate|grad(?! (?:fair|fest|check))|gradstud\w*|masters?(?! (?:plan|promissory|calendar))"
        r"|mba|doctora\w+|ph ?d|post ?bac\w*|credentials?|professional (?:tuition|students?|programs?)",
        r"grad(?:uate)? (?:student|school|program|degree|tuition|admission|application|class|course|assistant"
        r"|stud|level|housing|fee|applicant)\w*|masters?(?! promissory)|mba|doctora\w+|ph ?d"
        r"|thesis|dissertation|credential",
    ),
    "international": Audience(
        "international students",
        r"international|[fj] ?1",
        r"international|[fj] ?1|(?:student|my|a|on) visa(?! card)|i ?20|sevis|cpt|opt(?! (?:out|in))"
        r"|toefl|ielts",
    ),
    "nonresident": Audience(
        "out-of-state students",
        r"out of state|non ?(?:\w+ )?residents?",
        r"out of state|non ?residents?|(?:another|different) state",
    ),
    "veteran": Audience(
        "veterans",
        r"veterans?|military",
        r"veterans?|military|gi bill|va|active duty|army|navy|marines?|air force|national guard",
    ),
    "undocumented": Audience(
        "undocumented students", r"undocu\w*|dream(?:ers?)?|daca", r"undocu\w*|dreamers?|daca|dream act"
    ),
    "alumni": Audience(
        "alumni",
        r"alumni|former students?",
        r"alumn?(?:i|us|a)?|(?:i|already) graduated|former student|after (?:i )?graduat\w+",
    ),
    "staff": Audience(
        "faculty and staff",
        r"employees?|employers?|hr|human resources|payroll|supervisors?|instructors|faculty (?:and )?staff"
        r"|for (?:faculty|staff)|faculty (?:affairs|handbook|resources|services)",
        r"employees?|(?:im|am|as|for) (?:an? )?(?:new )?(?:staff|faculty|professor|lecturer|instructor)"
        r"|faculty (?:and |or )?staff|(?:staff|faculty) (?:member|permit|parking|benefit)s?",
    ),
    "parent": Audience(
        "parents and families",
        r"for parents|parents? (?:and )?famil\w+",
        r"my (?:son|daughter|students|student(?= (?:is|was|has|needs|wants|will|to|be|get)\b| ?$))"
        r"|(?:im|am|as) (?:a|the) parent of",
    ),
    "summer": Audience(
        "summer or winter sessions", r"summer|winter|intersession", r"summer|winter|intersession"
    ),
    "extension": Audience(
        "extension programs",
        r"self support\w*|extended (?:education|university)|continuing education|open university|non ?degree",
        r"self support\w*|extended (?:education|university)|continuing education|open university|non ?degree",
    ),
}
# A page for one of these is for the ordinary student, until they say that they are something else.
ORDINARY = frozenset({"undergraduate", "freshman"})
_EXCLUDES = {
    "graduate": {"undergraduate", "freshman", "transfer"},
    "transfer": {"freshman"},
    "staff": {"undergraduate", "freshman"},
}
_WRITTEN = re.compile(rf"\b(?:{'|'.join(f'(?P<{name}>{a.written})' for name, a in AUDIENCES.items())})\b")
_SAID = re.compile(rf"\b(?:{'|'.join(f'(?P<{name}>{a.said})' for name, a in AUDIENCES.items())})\b")


@lru_cache(maxsize=1024)
def said_in(message: str) -> frozenset[str]:
    return _found(_SAID, message)


@lru_cache(maxsize=20_000)
def written_for(heading: str) -> frozenset[str]:
    """Of a title, a heading or an address. Body text mentions everyone."""
    return _found(_WRITTEN, heading)


@lru_cache(maxsize=1024)
def is_for_others(written: frozenset[str], asker: frozenset[str]) -> bool:
    included = asker | ORDINARY.difference(*(_EXCLUDES.get(name, ()) for name in asker))
    return bool(written) and not written & included


def _found(pattern: re.Pattern[str], text: str) -> frozenset[str]:
    spaced = re.sub(r"[\W_]+", " ", re.sub(r"['’.](?=\w\b)", "", text.lower()))
    return frozenset(str(match.lastgroup) for match in pattern.finditer(spaced))
