"""The amount, eligibility and deadline of one offer of aid, in the page's own words."""

import re
from collections import defaultdict
from itertools import takewhile

from corpus.language.amounts import SUM
from corpus.language.dates import MONTH
from corpus.markup import split_sentences

from .outline import Line

MONEY = re.compile(
    rf"(?:(?:up to|not (?:to )?exceed|(?:no )?more than|as much as|at least|(?:a )?(?:minimum"
    rf"|maximum)(?: of)?|approximately|averag(?:e|ing)(?: of)?"
    rf"|about|between|from|over) )?{SUM}"
    rf"(?:(?: ?[-–] ?| to | and (?:a maximum of )?){SUM}|[-–]\d[\d,]+)?"
    r"(?:(?: per | a | each |/)(?:academic )?(?:year|semester|quarter|term|month|student)| annually"
    r"| each| \(m\w+\))?",
    re.IGNORECASE,
)
OTHER_MONEY = re.compile(
    r"\b(income|assets?|gifts?|donat\w+|raised|endowment of|total\w*|million|fees?|costs?|debt|earn\w*"
    r"|since|sai|efc)\b",
    re.I,
)
LABELS = {
    "amount": r"(?:(?:scholarship|award|annual|grant) )?(?:amounts?|value)(?: of award)?|award",
    "eligibility": r"(?:(?:scholarship|basic|program) )?eligibility(?: requirements| criteria)?"
    r"|open to|who can apply"
    r"|(?:selection )?criteria(?: ?/ ?eligibility)?|requirements|qualifications",
    "deadline": r"(?:application )?(?:deadline|due date)(?: to apply)?|applications? due|apply by",
    "description": r"description|purpose",
    "other": r"additional (?:details|requirements)|how to apply|to apply|contact|basis of award",
}
_ANY = "|".join(f"(?P<{name}>{words})" for name, words in LABELS.items())
LABEL = re.compile(rf"(?:^|(?<=\s)(?=(?-i:[A-Z]))(?=[\w ]+:))(?:{_ANY}) ?(?::|\??$)", re.IGNORECASE)
RULE = re.compile(
    r"\b(must (?:be|have)|open to|eligible|available to|awarded to|GPA|preference)\b", re.IGNORECASE
)
DATE = re.compile(rf"\b{MONTH}\.? \d|\b\d\d?/\d\d?\b", re.IGNORECASE)
DUE = re.compile(r"\b(deadline|due|apply by|submitted by)\b", re.IGNORECASE)
ASIDE = re.compile(r"^(note|if)\b", re.IGNORECASE)
# Beside an award of whole costs, a sum is some lesser prize.
WHOLE_COSTS = re.compile(r"100 ?%|\b(full|all) (tuition|costs?|funding)|fully funded", re.IGNORECASE)
TEXT_CHARS = 700


def terms(lines: list[Line]) -> dict[str, str]:
    parts = _by_label(lines)
    prose = _sentences(parts[""] + parts["description"])
    due = [s for s in parts["deadline"][:1] or filter(DUE.search, prose) if DATE.search(s) and len(s) < 200]
    # Further down, unlabelled prose is about renewals, exceptions and what to send.
    opening = _by_label(list(takewhile(lambda line: not line.level, lines)))[""]
    paragraphs = parts["description"] or [
        text for text in opening if len(text) > 60 and text[-1] != ":" and text[0] not in '“"'
    ]
    fields = {
        "amount": _stated_amount(parts["amount"]) or _only_amount(_sentences(parts["amount"]) or prose),
        "eligibility": _joined(
            parts["eligibility"]
            or [
                s
                for s in _sentences(paragraphs[:1])
                if RULE.search(s) and s[-1] != ":" and not ASIDE.search(s)
            ]
        ),
        "deadline": due[0] if len(due) == 1 else "",
        "description": _joined(split_sentences(paragraphs[0])) if paragraphs else "",
    }
    return {name: value for name, value in fields.items() if value}


def _sentences(texts: list[str]) -> list[str]:
    return [sentence for text in texts for sentence in split_sentences(text)]


def _by_label(lines: list[Line]) -> dict[str, list[str]]:
    """The text under each label. A label with no value of its own governs the lines after it."""
    parts: dict[str, list[str]] = defaultdict(list)
    standing = ""
    for line in lines:
        label, start = "" if line.level else standing, 0
        for found in LABEL.finditer(line.text):
            parts[label] += filter(None, [line.text[start : found.start()].strip()])
            label, start = found.lastgroup or "", found.end()
        value = line.text[start:].strip()
        if any(map(str.isalnum, value)) and not (line.level and not start) and not line.only_link:
            parts[label].append(value)
        if not label and value.endswith(":") and RULE.search(value[-150:]):
            standing = "eligibility"
        elif start or line.level:
            standing = label if not value or value.endswith(":") else ""
        elif not line.bullet and not value.endswith(":"):
            standing = ""
    return parts


def _stated_amount(texts: list[str]) -> str:
    stated = texts[0] if texts else ""
    return (
        stated
        if len(stated) <= 200 and re.search(r"(?i)[$£€]|\bvar(y|ies)|^(full|half) tuition", stated)
        else ""
    )


def _only_amount(sentences: list[str]) -> str:
    """An unlabelled sum counts only if the offer names no other."""
    if any(map(WHOLE_COSTS.search, sentences)):
        return ""
    naming = [sentence for sentence in sentences if MONEY.search(sentence)]
    if len(naming) == 1 and len(naming[0]) <= 80 and not OTHER_MONEY.search(naming[0]):
        opening = MONEY.match(naming[0].lstrip("("))
        if not opening or len(MONEY.findall(naming[0])) > 1:
            return naming[0]
    sums = {found[0] for sentence in naming for found in MONEY.finditer(sentence)}
    return sums.pop() if len(sums) == 1 and not any(map(OTHER_MONEY.search, naming)) else ""


def _joined(texts: list[str]) -> str:
    """As many whole pieces as fit. An ellipsis shows that the page says more."""
    joined = ""
    for text in texts:
        if joined and len(joined) + len(text) > TEXT_CHARS:
            return f"{joined} …"
        joined += ("" if not joined else " " if joined[-1] in ".:;,!?" else "; ") + text
    return joined
