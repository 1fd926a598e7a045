import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat.question import Question
from chat.standards.standard import standards
from chat.understanding import Campus, understand


def after(*messages):
    """Each question goes through JSON, as it does between two requests."""
    question = Question()
    for message in messages:
        question = Question.from_json(json.loads(json.dumps(understand(message, question).as_json())))
    return question


@pytest.mark.parametrize(
    "question",
    [
        "how much is it?",
        "ok what about for graduate students?",
        "when is the deadline",
        "can alumni use them?",
        "what ages?",
        "I'm a freshman",
        "¿cuánto cuesta?",
    ],
)
def test_a_follow_up_is_searched_with_what_came_before(question):
    assert "locker" in after("Can I rent a locker in the gym?", question).text


@pytest.mark.parametrize(
    "question",
    ["Where is the pharmacy?", "I lost my diploma. How do I replace it?", "Is it possible to study abroad?"],
)
def test_a_new_subject_stands_alone(question):
    assert after("How much is a parking permit?", question).text == question


def test_words_alone_decide_without_a_model(no_model):
    assert "locker" in after("Can I rent a locker?", "are they big?").text
    assert "locker" not in after("Can I rent a locker?", "Where is the pharmacy?").text


@pytest.mark.parametrize(
    ("messages", "office"),
    [
        (["i lost my financial aid", "how do i appeal"], "financial_aid"),
        (["i got a parking ticket", "how do i appeal"], "parking"),
        (["i'm on an F-1", "can i do doordash"], "international"),
        (["is there a gym", "can i bring a guest"], "recreation"),
        (["i lost my financial aid", "i got a parking ticket", "how do i appeal"], "parking"),
    ],
)
def test_the_conversation_settles_whose_question_it_is(messages, office):
    assert after(*messages).parts[0].office == office


@pytest.mark.parametrize(
    ("first", "then", "text"),
    [
        ("when does the library close", "what about the gym", "when does the gym close"),
        ("when do classes start in fall", "and spring?", "when do classes start in spring"),
        ("prereqs for CS 2400?", "what about CS 3110", "prereqs for CS 3110?"),
        ("how much is tuition", "im a grad student", "how much is tuition for graduate students"),
        ("when is the deadline", "housing", "when is the deadline for housing"),
        ("how much is a locker", "different question: where is it safe to run", "where is it safe to run"),
    ],
)
def test_the_last_question_is_asked_again_for_another_case(first, then, text):
    assert after(first, then).text == text


def test_earlier_words_alone_do_not_make_a_message_a_standard_question():
    assert after("what is work study").parts[0].standard.same
    standard = after("what is work study", "how much does it pay").parts[0].standard
    assert standard is None or standard.key != after("what is work study").parts[0].standard.key


def test_a_question_with_several_readings_offers_those_that_the_campus_can_answer():
    def choices(answerable):
        return understand("how do i appeal", Question(), Campus(answerable=answerable)).choices

    assert len(choices(standards())) == 3
    assert all("appeal" in choice.lower() for choice in choices(standards()))
    assert choices({"admit-appeal"}) == ()


def test_small_talk_keeps_the_subject():
    assert "locker" in after("Can I rent a locker?", "thanks!", "how much is it?").text


def test_what_students_say_of_themselves_outlasts_the_subject_and_what_they_ask_about_does_not():
    def who(*messages):
        return after(*messages, "Where is the pharmacy?").parts[0].audiences

    assert who("i'm on an F-1", "How much is a parking permit?") == {"international"}
    assert who("Is there an orientation for transfer students?") == set()
    assert who("im a freshman", "sorry, I am a transfer student") == {"transfer"}
    assert who("I'm not a veteran. Can I use their lounge?") == set()


def test_a_conversation_stays_in_spanish_until_english_is_written():
    assert after("¿Cuánto cuesta el estacionamiento?", "CS 2400").language == "es"
    assert after("¿Cuánto cuesta el estacionamiento?", "where is the gym").language == "en"


@pytest.mark.parametrize(
    ("message", "parts"),
    [
        (
            "how much is a parking ticket and how do i appeal it",
            ["how much is a parking ticket", "how do i appeal it"],
        ),
        (
            "Where is Dr. Doe? I lost my ID. What do I do?",
            ["Where is Dr. Doe?", "I lost my ID. What do I do?"],
        ),
        ("¿Dónde está el gimnasio y cuánto cuesta?", ["¿Dónde está el gimnasio", "cuánto cuesta?"]),
        ("when and where is commencement", None),
        ("when I drop a class, do I get a refund", None),
        ("Hi, can you help me? What are tuition and fees?", None),
        ("can i pay online or do i have to go in person", None),
    ],
)
def test_a_message_is_split_only_where_a_second_question_begins(message, parts):
    assert [part.typed for part in after(message).parts] == (parts or [message])


def test_the_second_part_takes_its_subject_from_the_first():
    assert "parking ticket" in after("how much is a parking ticket and how do i appeal it").parts[1].text


@given(
    st.lists(st.text("ai ?.,;!\n¿&y") | st.sampled_from(["and", "how is it", "what", "im a", "gym"])).map(
        " ".join
    )
)
def test_any_message_has_a_few_parts(message):
    assert 1 <= len(after(message).parts) <= 4
