import pytest

from chat.understanding.followups import standalone_query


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
    assert "locker" in standalone_query(question, ["Can I rent a locker in the gym?"])


@pytest.mark.parametrize(
    "question",
    ["Where is the pharmacy?", "I lost my diploma. How do I replace it?", "Is it possible to study abroad?"],
)
def test_a_new_subject_stands_alone(question):
    assert standalone_query(question, ["How much is a parking permit?"]) == question


def test_words_alone_decide_without_a_model(no_model):
    assert "locker" in standalone_query("are they big?", ["Can I rent a locker?"])
    assert "locker" not in standalone_query("Where is the pharmacy?", ["Can I rent a locker?"])
