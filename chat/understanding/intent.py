"""Sorts a message into small talk, a question too vague to search, off-topic, or a question."""

import re
from dataclasses import dataclass
from enum import StrEnum

from chat import smalltalk
from corpus.language import detection

from . import topic, vagueness


class Kind(StrEnum):
    GREETING = "greeting"
    THANKS = "thanks"
    GOODBYE = "goodbye"
    ABOUT = "about"
    AMBIGUOUS = "ambiguous"
    OFF_TOPIC = "off_topic"
    QUESTION = "question"


@dataclass(frozen=True)
class Intent:
    kind: Kind
    reply: str = ""
    """What to say, in the student's language. Empty for a question."""


_REPLIES = {
    Kind.GREETING: {
        "en": "Hi! Ask me about the university, such as admissions, classes, fees or campus services.",
        "es": "¡Hola! Pregúntame sobre la universidad: admisiones, clases, costos o servicios.",
    },
    Kind.THANKS: {
        "en": "Glad to help! Let me know if there is anything else.",
        "es": "¡Con gusto! Avísame si necesitas algo más.",
    },
    Kind.GOODBYE: {
        "en": "Take care! Come back whenever you have a question.",
        "es": "¡Cuídate! Vuelve cuando tengas otra pregunta.",
    },
    Kind.ABOUT: {
        "en": "I'm the university's automated assistant, not a person. I answer questions about admissions, "
        "classes, deadlines, fees and campus services from the university's own pages, and I show my "
        "sources. "
        "I can't see your student record.",
        "es": "Soy el asistente automático de la universidad, no una persona. Respondo preguntas sobre "
        "admisiones, clases, fechas, costos y servicios con las páginas de la universidad, y muestro mis "
        "fuentes. No puedo ver tu expediente.",
    },
    Kind.OFF_TOPIC: {
        "en": "I can only help with questions about the university, such as admissions, classes, fees and "
        "campus services.",
        "es": "Solo puedo ayudar con preguntas sobre la universidad, como admisiones, clases, costos y "
        "servicios del campus.",
    },
}


def classify(message: str, has_history: bool) -> Intent:
    spoken = detection.detect(message)
    pleasantry, rest = smalltalk.split(message)
    if pleasantry and not rest:
        return Intent(Kind(pleasantry), _REPLIES[Kind(pleasantry)][spoken])
    # Folding turns the name "IT" into a pronoun.
    searchable = has_history or (re.search(r"\b[A-Z]{2,}\b", message) and not message.isupper())
    if not searchable and (question_back := vagueness.question_back(rest, spoken)):
        return Intent(Kind.AMBIGUOUS, question_back)
    if topic.is_off_topic(rest, has_history):
        return Intent(Kind.OFF_TOPIC, _REPLIES[Kind.OFF_TOPIC][spoken])
    return Intent(Kind.QUESTION)
