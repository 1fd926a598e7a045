"""The names of degree programmes, spelt one way: "Bachelor of Science in Physics" is ("Physics", "BS")."""

import re

from .names import HONORIFIC, as_name

SPELT_OUT = {
    "associate of arts": "AA",
    "associate of science": "AS",
    "associate of applied science": "AAS",
    "bachelor of arts": "BA",
    "bachelor of science": "BS",
    "bachelor of fine arts": "BFA",
    "bachelor of music": "BM",
    "master of arts": "MA",
    "master of science": "MS",
    "master of fine arts": "MFA",
    "doctor of philosophy": "PhD",
    "doctor of education": "EdD",
}
# Degrees that name their own subject.
PROFESSIONAL = {
    "bachelor of architecture": "BArch",
    "master of architecture": "MArch",
    "master of business administration": "MBA",
    "master of landscape architecture": "MLA",
    "master of public administration": "MPA",
    "master of public health": "MPH",
    "master of social work": "MSW",
    "master of urban and regional planning": "MURP",
}
AFTER_SUBJECTS = ("AA", "AS", "AAS", "BA", "BS", "BBA", "BFA", "BM", "BEng", "MA", "MS", "MEng")
_SHORT = {
    degree.upper(): degree
    for degree in [*SPELT_OUT.values(), *PROFESSIONAL.values(), "BBA", "BEng", "MEng", "MEd"]
}
_LETTERS = "|".join(r"\.? ?".join(degree) for degree in sorted(_SHORT.values(), key=len, reverse=True))
_WORDS = "|".join(sorted(SPELT_OUT, key=len, reverse=True))
DEGREE = rf"(?P<degree>(?:{_LETTERS})\b\.?|(?i:{_WORDS}))"
_OPTION = r"(?:(?: ?[-–—:,] ?| (?=\())(?P<option>.+))?"
FORMS = [
    re.compile(rf"(?P<name>.+?)(?: Major)?(?:, ?| [-–] | \(| ){DEGREE}\)?{_OPTION}"),
    re.compile(
        rf"{DEGREE}(?: \([\w.]+\))?(?: [Dd]egree)?(?: in|:| [-–]) (?P<name>.+?)(?: [-–—] (?P<option>.+))?"
    ),
    re.compile(r"(?P<degree>Minor|(?:Graduate )?Certificate)(?: in|:) (?P<name>.+)"),
    re.compile(r"(?P<name>.+?),? \(?(?P<degree>Minor|(?:Graduate )?Certificate)\)?"),
]
HINT = re.compile(
    r"Minor|Certificate|Bachelor|Master|Doctor|Associate of|\b(?:[ABM]\.? ?[A-Z]|Ph\.? ?D|Ed\.? ?D)"
)
SUBTITLE = re.compile(rf"{DEGREE}(?: (?:of|in) [\w ]+)?(?: [-–|(].*)?")
OPTION_WORD = re.compile(
    r"(?: (?:Subplan/Option|Subplan|Option|Emphasis|Concentration|Track))+$", re.IGNORECASE
)
PAGE_WORD = re.compile(r"(?: [-–])?(?: (?:Degree|Program|Curriculum|Curricula|Requirements|Overview))+$")
NOT_A_SUBJECT = re.compile(
    r"\b(a|about|add(ing)?|admissions?|advis\w+|apply|applica\w+|chang(e|ing)|checklist|contact"
    r"|courses?|curricul\w+|declar\w+"
    r"|degrees?|department|earn|explore|faculty|faqs?|flyer|forms?|get|how|learn|majors?|minors?|new"
    r"|objectives|options|our"
    r"|outcomes|pdf|programs?|required|requirements?|roadmaps?|sheets?|students?|to|units?|university"
    r"|college|view|what|why"
    r"|with|costs?|questions|tuition|certificates?|updated|your?|bachelors?|masters?|online|fall|spring|or)\b|^the\b"
    r"|[\d?!@|:+]|\b[A-Z]\.",
    re.IGNORECASE,
)


def programme_named(text: str) -> tuple[str, str] | None:
    """The subject and the degree, if the text is a programme's name and nothing more."""
    if len(text) > 150 or not HINT.search(text):
        return None
    text = PAGE_WORD.sub("", text.strip(" *†:"))
    bare = re.sub(r" \([\w.]+\)$|^[\w.]+ [-–] ", "", text)
    if degree := PROFESSIONAL.get(bare.lower()):
        return bare.split(" of ", 1)[1], degree
    for form in FORMS:
        if found := form.fullmatch(text):
            option = (found.groupdict().get("option") or "").removeprefix("(")
            option = option.removesuffix(")") if "(" not in option else option
            name, degree = (
                subject(" - ".join(filter(None, [found["name"], option]))),
                short_degree(found["degree"]),
            )
            # "Ana Ng, Ph.D." has the same form.
            person = form is FORMS[0] and as_name(found["name"])
            if person and (HONORIFIC.match(name) or degree not in AFTER_SUBJECTS):
                return None
            if name:
                return (f"Music - {name}" if degree == "BM" and "Music" not in name else name), degree
    return None


def subject(text: str) -> str:
    """The name spelt one way, so that the pages that name it agree, or "" if it is no subject's name."""
    name = re.sub(r" ?[–—] ?| - ?", " - ", re.sub(r" \([A-Z]{2,6}\)| \(Online\)|®", "", text))
    name = re.sub(r",? (&|and) ", " and ", re.sub(r"^([^()-]+) \(([^()]+)\)$", r"\1 - \2", name))
    name = OPTION_WORD.sub("", name.replace(" / ", "/")).strip(" ,-")
    name = re.sub(r"^(.+) - General (?:\1|Studies)$", r"\1 - General", name)
    words = name.split()
    if not words or not name[0].isupper() or NOT_A_SUBJECT.search(name) or name.count("(") != name.count(")"):
        return ""
    plain_words = all(not word.islower() or len(word) <= 3 for word in words) and not words[-1].islower()
    return name if plain_words and not words[0].isupper() else ""


def short_degree(degree: str) -> str:
    return SPELT_OUT.get(degree.lower()) or _SHORT.get(re.sub(r"[. ]", "", degree).upper(), degree)
