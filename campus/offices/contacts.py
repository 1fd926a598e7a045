"""Reads how to reach an office from its own pages."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from corpus.language import contacts
from corpus.language.dates import WEEKDAY
from corpus.language.periods import periods_in
from corpus.language.times import NOON, read_times
from corpus.language.words import word_set, words
from corpus.markup import plain

LINE_CHARS = 140
NOT_ITS_OWN = re.compile(r"\b(fax|tty|tdd|f:|webmaster|emergenc|crisis|hotline|after.hours)", re.IGNORECASE)
# A street address alone is mostly the whole campus's.
PLACE = re.compile(
    r"\b(?:building|bldg|room|suite)\b\.?,? ?#?[a-z]?\d"
    r"|\b(?!20\d\d)\d{3,4} (?-i:(?:[A-Z]\w+ ){1,2}(?:Hall|Building|Center)|[A-Z]{3,4})\b",
    re.IGNORECASE,
)
HOURS_LABEL = re.compile(r"(?:\w+ ){0,3}(?:hours|open)\b", re.IGNORECASE)
FRONT_DESK = word_set("help helpdesk desk support info office questions services")
FRONT_VOTES, LEAST_VOTES, CLEAR_LEAD = 3, 1.5, 1.5
DAYS = re.compile(rf"\b{WEEKDAY}|\bM ?[-–] ?(?:F|Th)\b|\bweekdays\b", re.IGNORECASE)
LABEL = re.compile(r"^(?:(?:our |office |mailing )?(?:hours|location|address)(?: of operation)?\b\W*)+", re.I)


def read_office(names: str, domain: str, fronts: list[str], others: Iterable[str]) -> dict[str, str]:
    """`fronts` are its contact and home pages, with their footers. The other pages only add votes.

    A detail is left blank unless one value clearly leads.
    """
    front_lines = list(map(_lines, fronts))
    pages = [*((FRONT_VOTES, lines) for lines in front_lines), *((1, _lines(text)) for text in others)]
    phones = _votes(pages, _phones, lambda phone: re.sub(r"\D", "", phone)[-10:])
    emails = _votes(pages, _emails, str.lower)
    emails = {
        e: votes * (4 if _is_named_after(e, names) and e.endswith(f"@{domain}") else 0.4)
        for e, votes in emails.items()
        if e.endswith(domain)
    }
    return {
        "phone": _elected(phones),
        "email": _elected(emails),
        "location": _elected(_votes(pages, _locations, lambda line: max(re.findall(r"\d+", line), key=len))),
        "hours": next((hours for lines in front_lines if (hours := _hours(lines))), ""),
    }


def _votes(
    pages: list[tuple[int, list[str]]],
    values_in: Callable[[list[str]], Iterator[str]],
    key: Callable[[str], str],
) -> dict[str, float]:
    """By the first spelling of each value."""
    votes: dict[str, float] = defaultdict(float)
    spelling: dict[str, str] = {}
    for weight, lines in pages:
        values = dict.fromkeys(spelling.setdefault(key(value), value) for value in values_in(lines))
        # A page that lists many, such as a directory of staff, says little about any one.
        for place, value in enumerate(values):
            votes[value] += weight * (1 + (place == 0)) / (1 + len(values))
    return votes


def _elected(votes: dict[str, float]) -> str:
    first, second, *_ = [*sorted(votes.values(), reverse=True), 0, 0]
    return max(votes, key=votes.__getitem__) if first >= max(LEAST_VOTES, CLEAR_LEAD * second) else ""


def _is_named_after(email: str, names: str) -> bool:
    """A further word, as in it_licensing, marks one desk of the office, unless it only offers help."""
    mailbox, *further = re.split(r"[-_.]", email.partition("@")[0])
    parts = [word for word in words(names) if word not in ("of", "and", "the", "for")]
    initials = "".join(word[0] for word in parts)
    starts_so = mailbox[:3] in initials or any(mailbox.startswith(word[:3]) for word in parts)
    return len(mailbox) < 20 and starts_so and all(word in parts or word in FRONT_DESK for word in further)


def _lines(markdown: str) -> list[str]:
    lines = (" ".join(line.strip(" \t#*+>-|").split()) for line in plain(markdown).split("\n"))
    return list(filter(None, lines))


def _phones(lines: list[str]) -> Iterator[str]:
    for line in filter(contacts.CONTACT_HINT.search, lines):
        for phone in contacts.PHONE.finditer(line):
            if not NOT_ITS_OWN.search(line[max(phone.start() - 20, 0) : phone.start()]):
                yield phone[0].replace("–", "-")


def _emails(lines: list[str]) -> Iterator[str]:
    return (email for line in lines for email in contacts.emails(line) if "webmaster" not in email)


def _locations(lines: list[str]) -> Iterator[str]:
    for line in lines:
        if len(line) > LINE_CHARS or not PLACE.search(line) or contacts.CONTACT_HINT.search(line):
            continue
        if not any(read_times(line)) and not re.search(r"\b(is|are|at|in|on|to)\b", line):
            yield LABEL.sub("", line).strip(" .,")


def _hours(lines: list[str]) -> str:
    """The first run of lines with days and times that follows the word "hours", and names no date."""
    for start, line in enumerate(lines):
        if not HOURS_LABEL.match(line) or NOT_ITS_OWN.search(line) or len(line) > LINE_CHARS:
            continue
        run: list[str] = []
        for near in lines[start : start + 8]:
            if len(near) <= LINE_CHARS and (DAYS.search(near) or any(read_times(near))):
                run.append(LABEL.sub("", near).replace(" | ", " "))
            elif run:
                break
        hours = "".join(part + ("; " if any(read_times(part)) or "losed" in part else " ") for part in run)
        opens = next((min(time.minutes[0]) for time in read_times(hours) if len(time.minutes) == 2), NOON)
        if (
            opens < NOON
            and len(DAYS.findall(hours)) + ("M-F" in hours) > 1
            and not periods_in(f"{line} {hours}")
            and len(hours) <= 300
        ):
            return hours.rstrip("; ")
    return ""
