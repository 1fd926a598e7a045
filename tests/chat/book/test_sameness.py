import pytest

from chat.book.sameness import best_match

SAME = [
    ("What is the last day to drop a class?", "when's the deadline for dropping a course"),
    ("How much is a parking permit?", "what does a parking pass cost"),
    ("How much is a parking permit?", "hi! how much is a parkng permit? thanks"),
    ("How do I reset my password?", "I forgot my password"),
    ("What are the library's hours?", "When is the library open?"),
    ("Where is the financial aid office?", "financial aid office location"),
    ("How do I change my major?", "I want to switch majors, what's the process?"),
    ("How do I connect to the Wi-Fi?", "how can i get on the campus wifi"),
    ("What are the prerequisites for CS 2400?", "cs2400 prereqs"),
    ("When does the fall semester start?", "When does fall begin?"),
    ("How do I order a transcript?", "Where can I get my transcripts?"),
    ("Can freshmen bring a car?", "Are first-year students allowed to bring cars?"),
    ("How do I appeal a parking ticket?", "how to contest a parking citation"),
    ("When is commencement?", "What day is the graduation ceremony?"),
    ("How much is tuition?", "¿Cuánto cuesta la matrícula?"),
]
DIFFERENT = [
    ("What is the last day to drop a class?", "What is the last day to add a class?"),
    ("When does the fall semester start?", "When does the spring semester start?"),
    ("When does the fall semester start?", "When does the fall semester end?"),
    ("When does fall 2026 start?", "When does fall 2027 start?"),
    ("When does the semester start?", "When does the summer semester start?"),
    ("What are the prerequisites for CS 2400?", "What are the prerequisites for CS 2600?"),
    ("What are the prerequisites for CS 2400?", "What are the prerequisites for ME 2400?"),
    ("How do I apply as a freshman?", "How do I apply as a transfer?"),
    ("How much is undergraduate tuition?", "How much is graduate tuition?"),
    ("How much is tuition?", "When is tuition due?"),
    ("How much is tuition?", "How much is out-of-state tuition?"),
    ("How much is a parking permit?", "How much is a motorcycle parking permit?"),
    ("How much is a parking permit?", "How much is a parking ticket?"),
    ("Where is the career fair?", "When is the career fair?"),
    ("Who chairs the biology department?", "Who chairs the chemistry department?"),
    ("Can I park with a permit?", "Can I park without a permit?"),
    ("Can I park in lot A?", "Can I park in lot B?"),
    ("How do I switch from biology to art?", "How do I switch from art to biology?"),
    ("Can I live on campus?", "Can I live off campus?"),
    ("How do I reset my password?", "How do I reset my password and how much is tuition?"),
]


@pytest.mark.parametrize(("example", "question"), SAME)
def test_a_rewording_matches(example, question):
    assert best_match(question, ["Is there a pool?", example]) == 1


@pytest.mark.parametrize(("example", "question"), DIFFERENT)
def test_a_question_with_another_answer_does_not_match(example, question):
    assert best_match(question, [example]) is None
    assert best_match(example, [question]) is None


def test_the_name_of_the_campus_makes_no_difference():
    question = "How much is tuition at Example State?"
    assert best_match(question, ["How much is tuition?"], ignoring=["Example State"]) == 0


def test_nothing_matches_nothing():
    assert best_match("How much is tuition?", []) is None
    assert best_match("???", ["!!!"]) is None


def test_words_alone_decide_without_a_model(no_model):
    examples = ["What is the last day to add a class?", "What is the last day to drop a class?"]
    assert best_match("when's the deadline for dropping a course", examples) == 1
