"""Asked about one person, course or place, search offers another's details when it has none of theirs."""

import re
from itertools import takewhile

from corpus.language.courses import find_codes, with_spaced_codes
from corpus.language.words import terms
from corpus.search import Hit, search

from .asks import Ask
from .reading import HONORIFICS
from .transcript import transcript_in

ENTRY_CHARS = 900
OF_PREREQUISITES = ("course.prerequisites", "course.chain", "course.eligibility")


def what_is_missing(ask: Ask) -> str:
    """What to say in place of a quote, if no passage has the thing asked about."""
    guess, transcript = ask.outcome.guess, transcript_in(ask)
    codes = ask.named("course") + ask.named("unknown course") or find_codes(ask.text.upper())
    if guess in OF_PREREQUISITES and (wanted := codes if len(codes) == 1 else transcript.wanted):
        if not any(_gives_prerequisites(hit, wanted[0]) for hit in _hits(f"{wanted[0]} prerequisites")):
            return f"I have no prerequisites on record for {wanted[0]}. The course catalog will list any."
    elif guess.startswith("program") and transcript.completed and ask.has("left", "remaining"):
        return "I can't tell what you have left without your degree's requirements. Which degree is it?"
    elif (name := _name(ask)) and not any(set(terms(name)) <= _words(hit) for hit in _hits(ask.message)):
        return f"I found nothing on that for {name}."
    return ""


def _hits(query: str) -> list[Hit]:
    return search(query, rerank=False).hits


def _words(hit: Hit) -> set[str]:
    return set(terms(f"{hit.title} {hit.section} {hit.text}"))


def _name(ask: Ask) -> str:
    """Of the person or the place asked about: one that is known, titled, or written with capitals."""
    domain = ask.outcome.guess.partition(".")[0]
    if domain not in ("people", "places"):
        return ""
    if known := [word.raw for word in ask.words if word.kind == "person"]:
        return re.sub(r"['’]s$", "", known[0])
    unfamiliar = ask.unfamiliar(domain)
    titled = next((n + 1 for n, word in enumerate(ask.words) if word.text in HONORIFICS), len(ask.words))
    name = list(takewhile(unfamiliar.__contains__, ask.words[titled:]))[:1]
    capitals = [word for word in ask.words[1:] if word.raw[:1].isupper() and word.raw[1:2].islower()]
    name = name or ([word for word in capitals if word in unfamiliar] if len(capitals) > 1 else [])
    return " ".join(re.sub(r"['’]s$", "", word.raw) for word in name)


def _gives_prerequisites(hit: Hit, code: str) -> bool:
    """In the course's own entry, which ends at the next code, or in its row of a table that has them."""
    text = with_spaced_codes(f"{hit.title} {hit.section}\n{hit.text}").upper().replace("PRE-REQ", "PREREQ")
    named = rf"\b{re.escape(code)}\b"
    for found in re.finditer(named, text):
        entry, word, _ = text[found.end() : found.end() + ENTRY_CHARS].partition("PREREQ")
        if word and set(find_codes(entry)) <= {code}:
            return True
    table = with_spaced_codes(hit.markdown).upper()
    return bool(re.search(r"(?m)^\|.*PRE-?REQ", table) and re.search(rf"(?m)^\|[^|]*{named}", table))
