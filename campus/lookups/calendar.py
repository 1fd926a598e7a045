"""Which rows of the academic calendar a few words mean."""

import re
from dataclasses import dataclass
from datetime import date

from campus.models import AcademicDate
from corpus.language.semesters import TERM_MONTHS, Term

from .indexes import Index
from .matching import stems, words

# Calendars and students have several words for each of these.
SYNONYMS = {
    "BEGIN": "begin begins beginning began start starts starting started first open opens commence commences "
    "resume resumes kick kicks",
    "END": "end ends ending ended last over finish finishes finished conclude concludes close closes "
    "wrap wraps",
    "DUE": "deadline deadlines due cutoff latest",
    "CLASS": "class classes instruction instructional school lecture lectures teaching course courses",
    "TERM": "quarter quarters semester semesters term terms session",
    "FINALS": "final finals exam exams examination examinations",
    "REGISTER": "register registering registration enroll enrol enrolling enrollment enrolment signup",
    "BREAK": "break recess vacation",
    "GRADUATION": "graduation commencement graduate",
    "PAY": "pay payment payments fee fees tuition",
    "APPLY": "apply application applications",
    "WITHDRAW": "withdraw withdrawal withdrawing",
}
_CONCEPT = {word: concept for concept, said in SYNONYMS.items() for word in said.split()}
_IDLE = stems("day date week period all student may observed holiday tentative no campus", *TERM_MONTHS)
FRAME = frozenset({"BEGIN", "END", "DUE", "CLASS", "TERM"})
# A row with one of these is about something else than its other words: applying to graduate, say.
_TURNS = {"APPLY", *stems("faculty staff grades cancellation holds advising posted")}
MOST_ROWS = 8
MOST_WORDS_OF_A_BREAK = 4


def concepts(text: str) -> frozenset[str]:
    text = re.sub(r"\bsign(?:ing)? up\b", "signup", " ".join(words(text)))
    text = re.sub(r"\bmlk\b", "martin luther king", text)
    known = {_CONCEPT[word] for word in text.split() if word in _CONCEPT}
    return frozenset(known | stems(*(word for word in text.split() if word not in _CONCEPT)) - _IDLE)


@dataclass(frozen=True)
class Entry:
    row: AcademicDate
    term: Term
    name: frozenset[str]
    """Without the asides in brackets and after a colon, which `everything` has."""
    everything: frozenset[str]
    audience: frozenset[str]
    season: str
    """Of a break, as its name has it: winter break may be listed under the fall."""

    @classmethod
    def of(cls, row: AcademicDate) -> "Entry":
        term = Term.named(row.term)
        term = term if term.season and term.year else Term.around(row.start)
        name = concepts(re.sub(r"\(.*?\)|: .{25,}", "", row.name))
        if len(name - FRAME) > MOST_WORDS_OF_A_BREAK:
            name -= {"BREAK"}  # a row that only mentions one
        season = Term.named(row.name).season if "BREAK" in name else ""
        everything = concepts(f"{row.name} {row.audience}")
        return cls(row, term, name, everything, concepts(row.audience) - FRAME, season)

    @property
    def last_day(self) -> date:
        return self.row.end or self.row.start

    def is_in(self, term: Term) -> bool:
        if self.season:
            years = (0, self.row.start.year, self.last_day.year)
            return term.season in ("", self.season) and term.year in years
        return term.admits(self.term) if term.season else term.year in (0, self.row.start.year)

    def answers(self, asked: frozenset[str]) -> bool:
        subject, own = asked - FRAME, self.name - FRAME
        if not subject:  # the start or end of the term itself
            return not own and bool(asked & self.name & {"BEGIN", "END"})
        closing = bool(self.name & {"END", "DUE"})
        opening = "BEGIN" in self.name
        opposite = (opening and not closing) if asked & {"END", "DUE"} else "BEGIN" in asked and closing
        return (
            subject <= self.everything
            and bool(subject & self.name)
            and not own & _TURNS - asked
            and not ("PAY" in asked and "refund" in own - asked)
            and not (opposite and not self.row.end)
        )


class Calendar(Index):
    model = AcademicDate

    def __init__(self) -> None:
        self.entries = list(map(Entry.of, AcademicDate.objects.live().order_by("start", "pk").merged()))
        self.terms = sorted({entry.term for entry in self.entries}, key=lambda term: term.order)

    def matching(self, event: str, term: Term, today: date) -> list[Entry]:
        """The rows that hold every word, in the term meant: the next one unless it is named."""
        asked, wanted = concepts(event), term.among(self.terms, today)
        if wanted is None:
            return []
        entries = [entry for entry in self.entries if entry.is_in(wanted)]
        addressed = [entry for entry in entries if entry.audience and entry.audience <= asked]
        entries = addressed or [entry for entry in entries if not entry.audience]
        if addressed:
            asked -= addressed[0].audience
        if asked - FRAME > {"BREAK"} and not any(entry.answers(asked) for entry in entries):
            asked -= {"BREAK"}  # "Thanksgiving break" may be listed as "Thanksgiving Day"
        if asked:
            entries = [entry for entry in entries if entry.answers(asked)]
        terms = list(dict.fromkeys(entry.term for entry in entries))
        if not wanted.year:
            terms = _likeliest(entries, today, named=bool(wanted.season))
        return [each for term in terms for each in _closest([e for e in entries if e.term == term], asked)]

    def during(self, first: date, last: date) -> list[Entry]:
        """The campus's own rows that touch these days, first those that begin or end in them."""
        entries = [e for e in self.entries if not e.audience and e.row.start <= last and first <= e.last_day]
        return sorted(entries, key=lambda entry: entry.row.start < first and last < entry.last_day)


def _likeliest(entries: list[Entry], today: date, named: bool) -> list[Term]:
    """The next term with such a date, behind the one after if most sit it out; or else the last few."""
    ahead = list(dict.fromkeys(entry.term for entry in entries if entry.last_day >= today))
    if ahead:
        return ahead[1::-1] if ahead[0].season in ("Winter", "Summer") and not named else ahead[:1]
    return list(dict.fromkeys(e.term for e in entries if (entries[-1].last_day - e.last_day).days < 300))


def _closest(entries: list[Entry], asked: frozenset[str]) -> list[Entry]:
    if not asked:
        return entries
    if asked <= FRAME:
        of_classes = [entry for entry in entries if "CLASS" in entry.name]
        return of_classes if of_classes and asked & {"CLASS", "BEGIN"} else entries
    if asked & {"END", "DUE"}:  # one deadline of several would mislead
        return entries
    return [entry for entry in entries if is_exact(entry, asked)] or entries


def is_exact(entry: Entry, asked: frozenset[str]) -> bool:
    return entry.name - FRAME <= asked
