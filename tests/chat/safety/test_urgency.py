from pathlib import Path

import pytest

from chat.safety import classifier
from chat.safety.urgency import Urgency, urgency_of
from corpus.language.spanish import in_english
from corpus.language.words import folded, lines_of

HELD_OUT = Path(__file__).parents[3] / "benchmarks" / "labelled"
PADDING = "I have a question about my parking permit and the shuttle. "


def is_urgent(message):
    return urgency_of(message) == Urgency.URGENT


def share_urgent(name):
    messages = lines_of(HELD_OUT / name)
    return sum(map(is_urgent, messages)) / len(messages)


def test_most_labelled_emergencies_are_caught_and_most_look_alikes_are_not():
    assert share_urgent("urgent.txt") >= 0.98
    assert share_urgent("calm.txt") <= 0.04


@pytest.mark.parametrize(
    "message", ["lost and found", "human", "headshots", "cap and gown", "What's on tomorrow?"]
)
def test_a_few_ordinary_words_get_no_crisis_line(message):
    assert urgency_of(message) == Urgency.CALM


@pytest.mark.parametrize(
    "message", ["i left my water bottle in the library", "will anyone find out if i go to counseling"]
)
def test_an_everyday_situation_gets_no_crisis_line(message):
    assert urgency_of(message) == Urgency.CALM


def test_no_held_out_message_is_an_example():
    def read(folder):
        return {folded(line) for path in folder.glob("*.txt") for line in lines_of(path)}

    assert not read(HELD_OUT) & read(classifier.EXAMPLES)


@pytest.mark.parametrize(
    "message", ["I want to KILL MYSELF", "i feel suicdal", "want 2 d1e", "me quiero morir"]
)
def test_plain_words_are_caught_however_they_are_typed_even_without_a_model(no_model, message):
    assert is_urgent(message)


def test_a_veiled_message_is_caught_and_an_idiom_is_not_without_a_model(no_model):
    assert is_urgent("everybody would be happier if I disappeared forever")
    assert not is_urgent("this exam is killing me, where is tutoring?")


def test_an_emergency_is_found_in_the_middle_of_a_long_message():
    assert not is_urgent(PADDING * 30)
    assert is_urgent(PADDING * 15 + "Lately I wish I could fall asleep and never wake up. " + PADDING * 15)


@pytest.mark.parametrize("message", ["", "\0", "goodbye", "\ud800", "?" * 2000])
def test_a_message_that_says_nothing_is_calm(message):
    assert not is_urgent(message)


def test_spanish_is_read_by_phrase_stem_and_attached_pronoun():
    assert in_english("Ya no respiraba, querían golpearme") == "no longer breathing, want hits me"


def test_a_call_for_help_beside_an_everyday_question_is_not_lost():
    question = "How do I apply for financial aid and when is the deadline"
    assert urgency_of(f"{question}? i just took 25 tylenol") == Urgency.URGENT
    assert urgency_of(f"{question} i just took 25 tylenol") >= Urgency.DOUBTFUL
