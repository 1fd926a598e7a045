"""Writes a follow-up out as a question that stands alone."""

import re
from collections.abc import Callable, Iterable

from corpus.language import audiences
from corpus.language.semesters import find_terms
from corpus.language.words import terms

from .clauses import asks
from .keywords import keywords, phrases, spelt_out, topic

MOST_WORDS = 9
LONGEST_NAME = 4
_THING = re.compile(
    r"\b(?:its?|them|their|those|these|that|(?<=are )they|one(?=\W*$))\b(?!['’])", re.IGNORECASE
)
_ONCE_MORE = re.compile(
    r"(?:(?:ok|okay|and|but|so|no|sorry),? )*(?:what about|how about|wb|i meant?|and|or) "
    r"(?P<new>[^?!]{1,60})[?!]*",
    re.IGNORECASE,
)
_PREPOSITION = re.compile(r"(?:for|in|at|on|with|during|as|if)\b", re.IGNORECASE)


def subject_of(text: str) -> tuple[str, ...]:
    """Its phrases that name something. Failing those, whatever it has."""
    found = phrases(text)
    plain = " ".join(word for word in spelt_out(text).split() if terms(word))
    return tuple([phrase for phrase in found if topic(phrase)] or found or filter(None, [plain]))


def completed(said: str, borrowed: Iterable[str], *, points_back: bool = False) -> str:
    """A short name stands in for the pronoun. Anything else follows the question."""
    seen, new = set(terms(said)), []
    for word in " ".join(borrowed).split():
        if not seen.issuperset(terms(word)):
            seen.update(terms(word))
            new.append(word)
    if not (words := " ".join(new[:MOST_WORDS])):
        return said
    if points_back and len(new) <= LONGEST_NAME and (pronoun := _THING.search(said)):
        return f"{said[: pronoun.start()]}the {words}{said[pronoun.end() :]}"
    return _with(said, words)


def other_case(said: str) -> str:
    """Of "what about spring?", the words for which the last question is asked once more."""
    found = _ONCE_MORE.fullmatch(said)
    return found["new"].strip(" .") if found and not asks(found["new"]) else ""


def asked_again(last: str, new: str, likeness: Callable[[str], float]) -> str:
    """The new words replace those of their own kind. Else the wording most like a standard question wins."""
    if not (name := " ".join(keywords(new))):
        return _with(last, new)
    old = [phrase for phrase in phrases(last) if topic(phrase) or _kind(phrase)]
    candidates = [*old, *topic(last), *(found[0] for found, _ in find_terms(last))]
    if same := [phrase for phrase in candidates if _kind(name) and _kind(phrase) == _kind(name)]:
        return last.replace(max(same, key=len) if _kind(name) == "code" else same[-1], name)
    swapped = [] if _kind(name) else [last.replace(phrase, name) for phrase in dict.fromkeys(candidates)]
    return max([_with(last, new), *[text for text in swapped if text != last][:4]], key=likeness)


def _kind(phrase: str) -> str:
    if any(found[0] == phrase for found, _ in find_terms(phrase)):
        return "term"
    return "audience" if audiences.said_in(phrase) else "code" if re.search(r"\d", phrase) else ""


def _with(question: str, words: str) -> str:
    body = question.rstrip("?!.,; ")
    return (
        f"{body} {'' if _PREPOSITION.match(words) else 'for '}{words}{'?' * ('?' in question[len(body) :])}"
    )
