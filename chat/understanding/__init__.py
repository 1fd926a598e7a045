"""What a message asks, read once."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cache, partial

from chat import smalltalk
from chat.question import Kind, Part, Question
from chat.standards import matching
from corpus.language import detection, spanish
from corpus.language.glossary import Glossary

from . import choices, clauses, institutions, off_topic, speaker, thread, vagueness
from .keywords import is_english


@dataclass(frozen=True)
class Campus:
    """What understanding needs to know of this campus."""

    names: Sequence[str] = ()
    synonyms: Sequence[tuple[str, str]] = ()
    """What students say, and what the site says."""
    answerable: Container[str] = ()
    """The standard questions that it has an answer to. Only these are offered as choices."""


def understand(message: str, previous: Question, campus: Campus = Campus()) -> Question:
    """`message` is redacted. `previous` is the conversation's last question, or an empty one."""
    language = detection.detect(message, previous.language)
    pleasantry, rest = smalltalk.split(message)
    if pleasantry and not rest:
        part = Part(typed=message, said=message, text=message)
        return Question(kind=Kind(pleasantry), language=language, parts=(part,), memory=previous.memory)

    synonyms = Glossary((said, means, False) for said, means in campus.synonyms)
    match = cache(partial(matching.match, ignoring=campus.names))
    pieces = clauses.pieces(message, partial(_in_the_sites_words, language=language, synonyms=synonyms))
    memory, parts = previous.memory, []
    for piece in pieces:
        part, memory = thread.continued(piece, memory, match, was_asked_back=previous.kind == Kind.AMBIGUOUS)
        parts.append(part)
    schools = frozenset(institutions.asked_about(message, campus.names))
    question = Question(language=language, parts=tuple(parts), other_schools=schools, memory=memory)

    is_known = any(part.standard and part.standard.same for part in parts) or synonyms.occurs_in(message)
    if len(parts) == 1 and not part.follows:
        if speaker.only_introduces(pieces[0]):
            return question.changed(kind=Kind.INTRODUCTION)
        missing = vagueness.missing_subject(part.said)
        readings = choices.readings(part.said, match(part.said), campus.answerable)
        if missing or (readings and not is_known):
            offered = tuple(choices.worded(standard, language) for standard in readings)
            return question.changed(kind=Kind.AMBIGUOUS, missing=missing or "meaning", choices=offered)
    if not is_known and off_topic.seems_so(rest, campus.names, previous.memory):
        return question.changed(kind=Kind.OFF_TOPIC)
    return question


def _in_the_sites_words(text: str, language: detection.Language, synonyms: Glossary) -> str:
    text = synonyms.apply(text)[0]
    return spanish.in_english(text, is_english) if language == "es" else text
