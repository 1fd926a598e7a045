import pytest

from campus.models import OfficeKind
from chat.standards import fitted, matching, others
from chat.standards.matching import match
from chat.standards.signals import Index
from chat.standards.standard import FOLDER, Standard, standards
from corpus.language.audiences import AUDIENCES, said_in

FACTS = "money date hours phone email contact place quantity steps yes_no list link definition".split()
SAME = [
    ("Can I borrow a laptop from the library?", "my laptop died, can I borrow one from the library"),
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
    ("what are dining dollars", "How do I check my dining dollars?"),
    ("How much is a single room?", "how much is a double room"),
    ("When does the pool open?", "when does the pool close"),
]


def gets_the_answer(wording, message):
    own = others.question_of("own", (wording,))
    filed_under = others.same_as(own)
    return bool(others.meant_among(message, (own,)) or (filed_under and match(message).meant is filed_under))


def test_the_book_is_well_formed():
    written = sum(path.read_text("utf-8").count("[[question]]") for path in FOLDER.glob("*.toml"))
    assert len(standards()) == written >= 400
    for standard in standards().values():
        assert {standard.office, *standard.also} <= {"", *OfficeKind.values}, standard.id
        assert standard.fact in FACTS and set(standard.audiences) <= set(AUDIENCES), standard.id
        assert standard.terms and standard.spanish and len(standard.wordings) >= 8, standard.id
        assert match(standard.asks).meant is standard


def test_the_fit_is_of_these_questions():
    """If this fails, run python -m benchmarks.fit_book."""
    assert set(fitted.shipped().fingerprints.tolist()) == set(map(fitted.fingerprint, standards().values()))


def test_a_question_added_since_the_fit_is_matched():
    wordings = ("kayak rental price", "what do you charge for a kayak", "cost of hiring a kayak")
    added = Standard("kayak", "How much does it cost to rent a kayak?", wordings=wordings)
    index = Index([*matching.book_index().questions, matching.known(added)], fitted.shipped())
    assert matching.compare(index, "how much is a kayak rental").meant is added


@pytest.mark.parametrize(
    ("message", "key"),
    [
        ("hi, could you tell me what an official transcript costs at Example State?", "transcript-cost"),
        ("the heater in my dorm is broken", "housing-maintenance"),
        ("¿cuánto cuesta el permiso de estacionamiento?", "parking-permit-cost"),
        ("how do i order my trasncript", "transcript-order"),
        ("my roommate told me to ask, how do i order a transcript", "transcript-order"),
        ("I have 2 classes at the same time, can I enroll in both", "time-conflict"),
    ],
)
def test_a_message_gets_the_question_that_it_means(message, key):
    found = match(message, ignoring=["Example State"])
    assert found.meant.id == key and found.office == found.meant.office


@pytest.mark.parametrize(
    "message",
    [
        "What engineering scholarships are there?",
        "what is the last day to drop a class in summer 2027",
        "how much is a staff parking permit",
        "why is the library closed",
    ],
)
def test_a_narrower_message_only_comes_close(message):
    found = match(message)
    assert found.nearest and not found.meant


def test_my_student_is_a_parents_word_only_for_a_person():
    assert said_in("my student is failing") == said_in("can I see my student's bill") == {"parent"}
    assert not said_in("I lost my student ID") and not said_in("when do I repay my student loans")


def test_a_message_on_nothing_in_the_book_has_no_question_and_no_office():
    for message in ("who won the world cup", "???", ""):
        assert not match(message).nearest and all(chance < 0.2 for chance in match(message).offices.values())


@pytest.mark.parametrize(("wording", "message"), SAME)
def test_a_rewording_gets_an_editors_answer(wording, message):
    assert gets_the_answer(wording, message)


@pytest.mark.parametrize(("wording", "message"), DIFFERENT)
def test_a_question_with_another_answer_does_not(wording, message):
    assert not gets_the_answer(wording, message) and not gets_the_answer(message, wording)


def test_without_a_model_only_the_very_words_match(no_model):
    assert match("how much is TUITION").meant.id == "tuition"
    assert not match("what would I pay for tuition").nearest
