"""Reading e-mail addresses, phones, offices and office hours from the lines of a directory card."""

import re
from collections.abc import Iterable

from corpus.language.contacts import EMAIL, PHONE, emails

from .outline import squeezed

EXTENSION = re.compile(r"(?:x|ext(?:ension)?\.?)?[ :-]*(\d{4,5})", re.IGNORECASE)
LABELS = {
    "office_hours": r"(?:office|student|advising|drop-in) hours?|hours",
    "email": r"e-?mail(?: address)?",
    "phone": r"(?:office |campus |work )?(?:tele)?phone(?: number)?(?: or extension)?|tel|extension|ext",
    "office": r"office(?: location| number)?|location|room|rm",
    "title": r"(?:job )?title|position|role|rank",
    "department": r"department|dept",
    "other": r"fax(?: number)?|web ?(?:site|page)?|mobile|cell",
}
_ANY = "|".join(f"(?P<{name}>{words})" for name, words in LABELS.items())
WHOLE_LABEL = re.compile(rf"(?:{_ANY})\W*", re.IGNORECASE)
# A label for screen readers has no colon, and touches its value once the styles are gone.
LABEL = re.compile(
    rf"\b(?:{_ANY})\.? ?#?:|^(?=e-?mail address|phone number|office location|office hours"
    rf"|fax)(?:{_ANY.replace('>', '_>')})",
    re.IGNORECASE,
)
ROOM = re.compile(
    r"(?:building|bldg|room|rm|suite)\b\.?,? ?#?\w{0,2}\d|(?:[A-Z][\w.]+ ){1,3}Hall,? (?:Room )?\d", re.I
)
PLACEHOLDER = re.compile(r"[${\[]|\b(tb[ad]|n/?a|none|x{3}|e-?mail|please)\b", re.IGNORECASE)
TIME = re.compile(r"\d ?[ap]\.?m?\b|\d:\d\d|\d ?[-–] ?\d|\b(appointment|appt|noon)\b", re.IGNORECASE)
DAY = re.compile(
    r"\W*(mon|tue|wed|thu|fri|sat|sun|(m|tu?|w|th|r|f)+\b|(and |or |also )?by app|\d{1,2}(:| ?[ap]))", re.I
)
WEB_ADDRESS = re.compile(r",? ?(?:\b[Zz]oom:? )?\(?https?://\S+")


def label_of(text: str) -> str:
    """The field that a heading or a column's header names, or ""."""
    found = WHOLE_LABEL.fullmatch(text)
    return found.lastgroup or "" if found else ""


def labelled(text: str) -> list[tuple[str, str]]:
    """A line cut at its labels. What stands before the first has the label ""."""
    if label := label_of(text):
        return [(label, "")]
    pieces, label, start = [], "", 0
    for found in LABEL.finditer(text):
        pieces.append((label, text[start : found.start()]))
        label, start = (found.lastgroup or "").rstrip("_"), found.end()
    pieces.append((label, text[start:]))
    return [(label, value.strip(" :|,;")) for label, value in pieces if label or value.strip()]


def emails_in(text: str) -> list[str]:
    if "@" not in text:
        return []
    values = " ".join(value for _, value in labelled(text))
    return emails(values)


def read_contacts(lines: Iterable[str]) -> dict[str, str]:
    """The first sound value of each field. A label's value may stand on the line after it."""
    fields: dict[str, str] = {}
    hours: list[str] = []
    waiting = ""
    for line in lines:
        for label, value in labelled(line):
            more_hours = waiting == "office_hours" and (DAY.match(value) or not hours)
            if not label and not PHONE.match(value) and not EMAIL.match(value):
                label = waiting if more_hours or waiting != "office_hours" else ""
            if label == "office_hours":
                hours += [value] if value else []
            elif label != "other":
                fields = _values(label, value) | fields
            waiting = label if not value or label == "office_hours" else ""
    return fields | _values("office_hours", "  ".join(hours))


def _values(label: str, value: str) -> dict[str, str]:
    if label == "office_hours":
        return {label: hours} if (hours := _hours(value)) else {}
    found = {}
    if email := EMAIL.search(value):
        found["email"] = email[0].lower()
    if phone := PHONE.search(WEB_ADDRESS.sub("", value)):
        if label or (len(value) < 70 and not re.search(r"(?i)fax|\bf\b|meeting|\bid\b", value)):
            found["phone"] = squeezed(phone[0])
    elif label == "phone" and (extension := EXTENSION.fullmatch(value)):
        found["phone"] = f"ext. {extension[1]}"
    rest = squeezed(WEB_ADDRESS.sub("", PHONE.sub("", EMAIL.sub("", value)))).strip(" |,;/-")
    if not rest or len(rest) > 130 or PLACEHOLDER.search(rest):
        return found
    if label in ("title", "department"):
        found[label] = rest
    elif (label == "office" or ROOM.match(rest)) and len(rest) < 60 and re.search("[1-9]", rest):
        found["office"] = rest
    return found


def _hours(value: str) -> str:
    parts = (squeezed(part).strip(" ;|,") for part in re.split(r"\s{2,}", WEB_ADDRESS.sub("", value)))
    kept = [
        part.replace(" | ", " ") for part in parts if part and not re.match(r"(?i)meeting id|passcode", part)
    ]
    hours = "".join(part + ("; " if TIME.search(part) else " ") for part in kept).rstrip("; ")
    return hours if TIME.search(hours) and len(hours) <= 300 else ""
