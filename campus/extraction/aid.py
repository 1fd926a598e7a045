"""Scholarships, grants, loans and waivers, from the pages that offer them."""

import re
from collections.abc import Iterator

from corpus.markup import LINK

from .aid_terms import MONEY, terms
from .found import Found, Weight
from .outline import Line, Outline, squeezed, word_set, words_of

TYPES = {
    "waiver": r"waiver",
    "work-study": r"work[ -]study",
    "loan": r"loan",
    "fellowship": r"fellowship",
    "assistantship": r"assistantship",
    "scholarship": r"scholarship|bursary|endowment|scholars program",
    "grant": r"grant",
    "award": r"award|prize|fund",
}
TYPE = re.compile(rf"\b(?:{'|'.join(TYPES.values())})(?:s(?= \([A-Z]+\)))?\b", re.IGNORECASE)
# Only a qualifier may follow the word for the kind of aid: "Pell Grant Eligibility" is a topic, not a grant.
ENDING = re.compile(
    r"(?: (?:program|[A-C]\b(?: and [A-C])?))?(?: (?:for|in|by|of) .+| \(.+\))?", re.IGNORECASE
)
AID_PAGE = re.compile(
    r"scholarship|financial[ -]aid|\baid\b|fellowship|bursar(y|ies)|funding|financial[ -]support", re.I
)
NOT_FOR_STUDENTS = re.compile(
    r"\b(faculty|staff|employees?|giving|donors?|donate|faqs?|polic(y|ies)|glossary|forms)\b", re.I
)
AID_HEADING = re.compile(r"^#.{0,200}(Scholarship|Fellowship)", re.MULTILINE)
# Grants and loans are mostly the government's, whichever office lists them.
OWN_FUNDS = ("scholarship", "fellowship", "award", "assistantship")
PAST = re.compile(r"\b(recipients|winners|awardees|past|previous|congratulations)\b", re.IGNORECASE)
NOT_IN_A_NAME = re.compile(
    r"\b(about|accept\w*|amount|apply\w*|applications?|are|can|click|contact|deadlines?|do|does|donate"
    r"|eligib\w+|find|give"
    r"|how|if|impact|is|learn|limits?|more|my|our|receiv\w+|recipients?|renew\w*|repay\w*|request"
    r"|requirements?|search|see"
    r"|submit|this|types?|view|visit|what|when|who|why|will|your?|basis|number|each|one|two|as|note"
    r"|wins?|won|criteria|expand|yes|(?-i:a))\b|[?!=@]|^\W|^(a|an|to|for|\w\.) |\b(19|20)\d\d\b"
    r"|\band scholarship",
    re.IGNORECASE,
)
GENERAL = word_set(
    """
    a aid alternative and annual average based campus department departmental educational endowed external
    federal fee financial for general graduate in maximum memorial minimum need of other outside private
    program research state student students the total tuition undergraduate university
    """
)
GAP = re.compile(r" ?[-–—:] (?=\$|[A-Z][a-z]* (?:\(\d|[a-z]|Amount)|[a-z])|: | \((?=(?:up to )?\$)|\s{2,}")
SECTION_LINES = 40
TERMS = {"amount", "eligibility", "deadline"}
FILING_PREFIX = re.compile(r"[A-Za-z&]{2,15} ?- (?:[^-]{2,15}- ){0,2}")


def aid(page: Outline) -> Iterator[Found]:
    if page.is_dated or NOT_FOR_STUDENTS.search(f"{page.title} {page.path}") or PAST.search(page.title):
        return
    on_topic = bool(AID_PAGE.search(f"{page.title} {page.path}"))
    if not on_topic and not AID_HEADING.search(page.markdown):
        return
    named = {n: names for n, line in enumerate(page.lines) if (names := _offered(line, on_topic))}
    best: dict[str, dict[str, str]] = {}
    for n, names in named.items():
        line = page.lines[n]
        for name, rest in names:
            body = _section(page.lines, n, named) if len(names) == 1 else []
            fields = {"name": name, "type": _type(name)} | terms([*_beside(line, rest), *body])
            if on_topic and page.site and fields["type"] in OWN_FUNDS and not _filed_elsewhere(line, page):
                fields["department"] = page.site
            if _is_an_offer(fields, line, on_topic):
                fields = _with_group(fields, line)
                best[name.lower()] = max(best.get(name.lower(), fields), fields, key=len)
    for fields in best.values():
        yield Found("aid", fields, Weight.LISTED if fields.keys() & TERMS else Weight.MENTIONED)


def _filed_elsewhere(line: Line, page: Outline) -> bool:
    """Whether the line is filed under another college, as "Music - ..." is on the business school's page."""
    college = line.text.partition("-")[0].strip()
    filed = re.match(r"\w+ ?- ", line.text) and not college.isupper()
    return bool(filed) and college.lower() not in page.site.lower()


def _is_an_offer(fields: dict[str, str], line: Line, on_topic: bool) -> bool:
    """A bare name may be an honour that someone holds, or a row of a table about something else."""
    if fields.keys() & TERMS:
        return True
    if not on_topic:
        return line.only_link and not line.level
    return "description" in fields or fields["type"] in OWN_FUNDS or (line.only_link and not line.table)


def _with_group(fields: dict[str, str], line: Line) -> dict[str, str]:
    """In a college's long list, the heading above a name is all that says whom it is for."""
    group = line.under[-1].text if len(line.under) > 1 else ""
    if "description" in fields or not group or len(group) > 60 or TYPE.search(group) or group.endswith("?"):
        return fields
    return fields | {"description": f"Listed under “{group}”."}


def _offered(line: Line, on_topic: bool) -> list[tuple[str, str]]:
    """The names that a line opens with, each with the words after it."""
    if not TYPE.search(line.raw) or PAST.search(line.headings):
        return []
    if not on_topic and not re.search(
        r"Scholarship|Fellowship", f"{line.headings} {line.text if line.level else ''}"
    ):
        return []
    if line.table and not line.first_row:
        return []
    if line.table:
        pieces = [cell for cell in line.raw_cells[:2] if TYPE.search(cell)][:1]
    else:
        pieces = [link[1] for link in LINK.finditer(line.raw)] if line.only_link else [line.raw]
    names = [named for piece in pieces if (named := _split(piece))]
    return [(name, rest) for name, rest in names if on_topic or _type(name) in ("scholarship", "fellowship")]


def _split(markdown: str) -> tuple[str, str] | None:
    text = words_of(markdown)
    bold = re.match(r"\*\*([^*]+)\*\*", markdown)
    ends = [gap.start() for gap in GAP.finditer(text[:160])] + [len(text)]
    for end in sorted({*ends, len(words_of(bold[1])) if bold else len(text)}):
        name, rest = squeezed(text[:end]).strip(" :*-–."), text[end:].strip(" :-–—")
        if _is_a_name(name) and not (rest[:1].islower() and end not in ends):
            # Award systems file an offer as "College - Department - Name".
            prefix = FILING_PREFIX.match(name)
            return (name[prefix.end() :] if prefix and _is_a_name(name[prefix.end() :]) else name), rest
    return None


def _is_a_name(name: str) -> bool:
    kinds = list(TYPE.finditer(name)) if len(name) <= 130 else []
    if (
        not kinds
        or not ENDING.fullmatch(name[kinds[-1].end() :])
        or NOT_IN_A_NAME.search(name)
        or MONEY.search(name)
    ):
        return False
    words = re.findall(r"[^\W\d_]+", TYPE.sub("", name[: kinds[-1].start()]))
    proper = any(word.lower() not in GENERAL for word in words) or _type(name) == "work-study"
    proper = proper or (len(words) > 1 and _type(name) == "grant" and words[-1].lower() == "university")
    small = sum(word.islower() and len(word) > 4 for word in name.split())
    return proper and not small and name.count("(") == name.count(")")


def _type(name: str) -> str:
    return next(
        kind for kind, words in TYPES.items() if re.search(rf"\b(?:{words})s?\b", name, re.IGNORECASE)
    )


def _beside(line: Line, rest: str) -> list[Line]:
    """The rest of the name's line, and the other cells of its row under their columns' names."""
    beside = [Line(rest)] if rest else []
    for column, cell in zip(line.columns, line.cells, strict=False):
        if cell and not (rest and rest in cell) and not _split(cell):
            beside.append(Line(f"{column}: {cell}" if column else cell))
    return beside


def _section(lines: list[Line], start: int, named: dict[int, list[tuple[str, str]]]) -> list[Line]:
    head, body = lines[start], []
    if head.table or not (head.level or head.bold_start):
        return []
    own_name = named[start][0][0].lower()
    for n, line in enumerate(lines[start + 1 : start + SECTION_LINES], start + 1):
        if n in named and named[n][0][0].lower() != own_name:
            break
        if line.level and not (head.level and line.level >= head.level and _goes_on(line)):
            break
        if not head.level and line.bold_start and not _goes_on(line):
            break
        if not line.table and n not in named:
            body.append(line)
    return body


def _goes_on(line: Line) -> bool:
    """Whether a heading opens a part of the same offer. Pages do not always nest those."""
    return bool(
        re.search(
            r"(?i)eligib|amount|deadline|criteria|requirement|qualific|details|description|open to",
            line.text[:50],
        )
    )
