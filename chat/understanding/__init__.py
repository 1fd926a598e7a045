"""What a message asks, read once."""

from collections.abc import Iterable, Sequence
from functools import partial

from chat import smalltalk
from chat.question import Kind, Part, Question
from corpus.language import detection, spanish
from corpus.language.glossary import Glossary

from . import clauses, institutions, off_topic, thread, vagueness
from .keywords import is_english


def understand(
    message: str,
    previous: Question,
    campus_names: Sequence[str] = (),
    synonyms: Iterable[tuple[str, str]] = (),
) -> Question:
    """`message` is redacted. `previous` is the conversation's last question, or an empty one."""
    language = detection.detect(message, previous.language)
    pleasantry, rest = smalltalk.split(message)
    if pleasantry and not rest:
        part = Part(typed=message, said=message, text=message)
        return Question(kind=Kind(pleasantry), language=language, parts=(part,), memory=previous.memory)

    glossary = Glossary((said, means, False) for said, means in synonyms)
    memory, parts = previous.memory, []
    for piece in clauses.pieces(message, partial(_in_the_sites_words, language=language, synonyms=glossary)):
        part, memory = thread.continued(piece, memory, was_asked_back=previous.kind == Kind.AMBIGUOUS)
        parts.append(part)
    question = Question(
        language=language,
        parts=tuple(parts),
        other_schools=frozenset(institutions.asked_about(message, campus_names)),
        memory=memory,
    )
    if len(parts) == 1 and not parts[0].follows:
        if thread.only_introduces(parts[0].said):
            return question.changed(kind=Kind.INTRODUCTION).remembering(subject=None)
        if missing := vagueness.missing_subject(parts[0].said):
            return question.changed(kind=Kind.AMBIGUOUS, missing=missing)
    if not glossary.occurs_in(message) and off_topic.seems_so(rest, campus_names, previous.memory):
        return question.changed(kind=Kind.OFF_TOPIC)
    return question


def _in_the_sites_words(text: str, language: detection.Language, synonyms: Glossary) -> str:
    text = synonyms.apply(text)[0]
    return spanish.in_english(text, is_english) if language == "es" else text
