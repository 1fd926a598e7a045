"""A message as words, with the courses, terms and people in it recognised."""

import re
import statistics
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from campus.lookups.calendar import SYNONYMS
from campus.lookups.catalog import Catalog, subject_of
from campus.lookups.directory import Directory
from campus.lookups.indexes import Facts
from campus.lookups.matching import respellings, stems
from campus.lookups.schedule import Schedule
from corpus import localmodels
from corpus.language.courses import TYPED, normalise_code
from corpus.language.semesters import find_terms
from corpus.language.words import folded, word_set

from .intents import examples

Kind = Literal["word", "mark", "course", "unknown course", "term", "person"]
SHORTHAND = {
    "prerequisites": "prereq prereqs prerec prerecs preq preqs prereqz",
    "corequisite": "coreq coreqs corequisites",
    "requirements": "req reqs",
    "credits": "cred creds cr",
    "department": "dept",
    "building": "bldg",
    "hours": "hrs",
    "division": "div",
    "difference": "diff",
    "between": "btwn",
    "before": "b4",
    "until": "til",
    "about": "abt bout",
    "what": "wat wut wht",
    "when": "wen whn",
    "are": "r",
    "please": "pls plz",
    "tomorrow": "tmrw tmr",
}
_SPELT_OUT = {short: word for word, shorts in SHORTHAND.items() for short in shorts.split()}
HONORIFICS = word_set("dr prof professor doctor mr mrs ms instructor")
_NAMED_AFTER_PEOPLE = word_set(
    "hall building center scholarship scholarships award grant fellowship memorial"
)
_IN_A_LIST = {"", "and", "or", "vs", "than"}
_BEFORE_A_NUMBER = word_set(
    "take taking took taken into for do did done have passed finished about after before"
)
_MEASURE = re.compile(
    r"(?i)[ -]?(?:or \d+ )?(?:units?|credits?|days?|weeks?|hours?|years?|classes|courses|[ap]\.?m\b)"
)
_TOKEN = re.compile(r"[^\W_]+(?:['’][^\W_]+)?[+#]*|[.?!;](?!\w)|[?,\n]")


@dataclass(frozen=True)
class Word:
    text: str
    """Lower-case and respelt; for a course or a term, its usual name."""
    raw: str
    start: int
    kind: Kind = "word"

    @property
    def end(self) -> int:
        return self.start + len(self.raw)


def tidied(message: str) -> str:
    message = re.sub(r"(?i)\b(pre|co|e)[- ](?=req|mail)", r"\1", message)
    message = re.sub(r"(?i)\bw/(o\b)? ?", lambda short: "without " if short[1] else "with ", message)
    return re.sub(
        r"\b((?i:dr|prof|mr|mrs|ms|vs|bldg|sec)|(?<![\d.])[A-Z])\.(?= |[A-Z]\b)",
        lambda m: m[1] + " " * (len(m[1]) > 1),
        message,
    )


def read(message: str, facts: Facts, subject: str = "") -> list[Word]:
    """`subject` is that of the course last spoken of, which a bare number takes."""
    words = list(_courses(message, facts, subject))
    for match, term in find_terms(_without(message, words)):
        words.append(Word(str(term), match[0], match.start(), "term"))
    for match in _TOKEN.finditer(_without(message, words)):
        text = folded(re.sub(r"['’][sS]$", "", match[0]))
        words.append(Word(_SPELT_OUT.get(text, text), match[0], match.start(), "word" if text else "mark"))
    words = _with_people(sorted(words, key=lambda word: word.start), facts)
    return [_respelt(word, facts[Catalog]) for word in words]


def _without(message: str, words: list[Word]) -> str:
    for word in words:
        message = message[: word.start] + " " * len(word.raw) + message[word.end :]
    return message


def _courses(message: str, facts: Facts, subject: str) -> Iterator[Word]:
    catalog, schedule, subjects = facts[Catalog], facts[Schedule], list(filter(None, [subject]))
    for match in TYPED.finditer(message):
        letters, number, before = match[1] or "", match[2], message[: match.start()].split()[-1:]
        is_subject = letters.upper() in catalog.subjects and letters.lower() not in examples().known
        if not is_subject and not letters.isupper() and _MEASURE.match(message, match.end()):
            continue  # "I am 3 units short"
        spellings = {f"{letters} {number}": match.start(), number: match.start(2)}
        if before and letters:  # a subject of two words
            start = message.rindex(before[0], 0, match.start())
            spellings = {f"{before[0]} {letters} {number}": start} | spellings
        if subjects and letters.lower() in _IN_A_LIST:  # "MATH 19A and 19B"
            spellings[f"{subjects[-1]} {number}"] = match.start(2)
        elif subjects and letters.lower() in _BEFORE_A_NUMBER:
            spellings[f"{statistics.mode(reversed(subjects))} {number}"] = match.start(2)
        for spelling, start in spellings.items():
            if (code := normalise_code(spelling)) in catalog.titles or code in schedule.codes:
                subjects.append(subject_of(code))
                yield Word(code, message[start : match.end()], start, "course")
                break
        else:
            if is_subject or (letters.isupper() and len(number) > 2 and not number.startswith("202")):
                yield Word(normalise_code(match[0]), match[0], match.start(), "unknown course")


@lru_cache(maxsize=4096)
def is_in_dictionary(word: str) -> bool:
    """The embedder's tokenizer keeps common words and names whole, between its two markers."""
    return len(localmodels.load(localmodels.EMBEDDER).tokenizer.encode(word).ids) <= 3


def _respelt(word: Word, catalog: Catalog) -> Word:
    text = word.text
    if word.kind != "word" or text in examples().known or is_in_dictionary(text):
        return word
    in_titles = catalog.title_words
    if text.upper() in catalog.subjects or text in in_titles:
        return word
    unclipped = [other for other in in_titles if len(text) > 3 and other.startswith(text)]  # "calc"
    if not unclipped and any(stem in catalog.with_stem for stem in stems(text)):
        return word
    known = examples().known.union(" ".join(SYNONYMS.values()).split())
    if not unclipped and (near := respellings(text, known)):
        return replace(word, text=min(near))
    # A slip in a short word is too often another word.
    near = unclipped or (respellings(text, in_titles) if len(text) > 5 and word.raw.islower() else [])
    return replace(word, text=max(near, key=in_titles.__getitem__, default=text))


def _with_people(words: list[Word], facts: Facts) -> list[Word]:
    result: list[Word] = []
    position = 0
    while position < len(words):
        length = next((n for n in (3, 2, 1) if _is_name(words, position, n, facts)), 0)
        name = words[position : position + (length or 1)]
        position += len(name)
        if not length:
            result += name
            continue
        if result and result[-1].text in HONORIFICS:
            result.pop()
        text = " ".join(word.text for word in name)
        if name[-1].text not in facts[Directory].by_word and name[-1].text[:-1] in facts[Directory].by_word:
            text = text.removesuffix("s")  # a possessive with no apostrophe
        result.append(Word(text, " ".join(word.raw for word in name), name[0].start, "person"))
    return result


def _is_name(words: list[Word], position: int, length: int, facts: Facts) -> bool:
    name, known = words[position : position + length], examples().known
    before = words[position - 1].text if position else ""
    after = words[position + length].text if position + length < len(words) else ""
    titled = before in HONORIFICS
    if len(name) < length or any(word.kind != "word" or not word.text.isalpha() for word in name):
        return False
    if after in _NAMED_AFTER_PEOPLE or (before in ("the", "a") and length == 1) or len(name[-1].text) < 2:
        return False
    if any(word.text in known and not (word.raw.istitle() and (titled or length > 1)) for word in name):
        return False
    directory, schedule = facts[Directory], facts[Schedule]
    listed = [word.text in directory.by_word or word.text in schedule.teachers for word in name]
    if any(not exact and is_in_dictionary(word.text) for word, exact in zip(name, listed, strict=True)):
        return False  # a real word or name is not a slip for another
    text = " ".join(word.text for word in name)
    neighbours = words[max(position - 1, 1) : position] + words[position + length : position + length + 1]
    if any(
        word.raw.istitle() and word.kind == "word" and word.text not in known | HONORIFICS
        for word in neighbours
    ):
        return False  # part of a longer name, which is someone else's
    if length == 1 and not titled:
        if name[0].raw.isupper() and len(text) < 4:
            return False
        about_people = any(word.text in ("hours", "teach", "teaches", "teaching", "email") for word in words)
        marked = (name[0].raw.istitle() and position > 0) or bool(re.search("['’]s$", name[0].raw))
        if not (about_people or (marked and listed[0]) or (listed[0] and not is_in_dictionary(text))):
            return False
        return bool(respellings(text, directory.family_names) or schedule.instructors(text))
    return bool(directory.named(text) or schedule.instructors(text))
