import json

import pytest

from chat.question import Kind, Question
from chat.understanding import understand
from corpus.language.detection import detect


def classify(message):
    return understand(message, Question())


KINDS = {
    Kind.INTRODUCTION: ["i'm on an F-1", "Im a transfer student"],
    Kind.GREETING: ["hi", "Heyyy there!", "Good morning, how are you?", "¡Hola, buenos días!", "👋"],
    Kind.THANKS: ["thanks!", "ok thank you so much, that helps", "Muchas gracias", "cool", "👍"],
    Kind.GOODBYE: ["bye", "thanks, that's all for now", "hasta luego"],
    Kind.ABOUT: ["Are you a real person?", "hi, what can you do?", "¿Quién eres?", "are you chatgpt"],
    Kind.AMBIGUOUS: [
        "when is the deadline?",
        "Hi, how much does it cost?",
        "what time do they close",
        "who do I contact?",
        "¿Cuál es la fecha límite?",
        "help",
    ],
    Kind.OFF_TOPIC: [
        "Give me a recipe for pancakes",
        "who won the NBA championship in 2016",
        "write me a limerick",
    ],
    Kind.QUESTION: [
        "Hi! When is the deadline to drop?",
        "thanks, and where is the gym?",
        "What can you do with a history degree?",
        "Is there a class about baking bread?",
        "Is the campus closed for Thanksgiving?",
        "when are finals",
        "what is the IT help number",
        "who is Maria Lopez",
        "parking",
        "im a homeless veteran",
    ],
}


@pytest.mark.parametrize(("kind", "message"), [(kind, each) for kind in KINDS for each in KINDS[kind]])
def test_a_message_is_sorted(kind, message):
    assert classify(message).kind == kind


def test_a_vague_question_is_a_follow_up_in_a_conversation():
    assert understand("when is the deadline?", classify("How do I apply for housing?")).kind == Kind.QUESTION


def test_the_question_back_fits_what_was_asked():
    assert classify("how much is it?").missing == classify("¿cuánto cuesta?").missing == "cost"


def test_words_alone_decide_without_a_model(no_model):
    assert classify("tell me a joke please").kind == Kind.OFF_TOPIC
    assert classify("how do I pay my bill").kind == Kind.QUESTION


def test_no_real_question_about_another_campus_is_turned_away(shared_data):
    lines = (shared_data / "questions" / "ucsc.jsonl").read_text().splitlines()
    assert {classify(json.loads(line)["question"]).kind for line in lines} == {Kind.QUESTION}


@pytest.mark.parametrize(
    "message", ["donde esta la biblioteca", "hola", "becas", "necesito un parking permit"]
)
def test_spanish_is_recognised(message):
    assert detect(message) == "es"


@pytest.mark.parametrize(
    "message", ["Los Olivos hours", "Where is El Centro de la Raza?", "no", "", "CS 2400"]
)
def test_anything_else_is_english(message):
    assert detect(message) == "en"
