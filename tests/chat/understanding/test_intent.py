import json

import pytest

from chat.understanding.intent import Kind, classify
from corpus.language.detection import detect

KINDS = {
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
    ],
}


@pytest.mark.parametrize(("kind", "message"), [(kind, each) for kind in KINDS for each in KINDS[kind]])
def test_a_message_is_sorted_and_all_but_a_question_get_a_reply(kind, message):
    found = classify(message, has_history=False)
    assert found.kind == kind
    assert bool(found.reply) == (kind != Kind.QUESTION)


def test_a_vague_question_is_a_follow_up_in_a_conversation():
    assert classify("when is the deadline?", has_history=True).kind == Kind.QUESTION


def test_the_question_back_fits_what_was_asked_and_its_language():
    assert classify("how much is it?", False).reply.startswith("The cost of what?")
    assert classify("¿cuánto cuesta?", False).reply.startswith("¿El costo de qué?")


def test_words_alone_decide_without_a_model(no_model):
    assert classify("tell me a joke please", False).kind == Kind.OFF_TOPIC
    assert classify("how do I pay my bill", False).kind == Kind.QUESTION


def test_no_real_question_about_another_campus_is_turned_away(shared_data):
    lines = (shared_data / "questions" / "ucsc.jsonl").read_text().splitlines()
    assert {classify(json.loads(line)["question"], False).kind for line in lines} == {Kind.QUESTION}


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
