import json
import threading

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campus import editing
from campus.models import Section
from chat import routing
from chat.routing import names_a_record
from chat.tools import Tool
from corpus import localmodels

from .conftest import SITE

# The router's helper threads see only what is committed.
pytestmark = pytest.mark.django_db(transaction=True)

# A conversation, with >> between its messages, and what the last answer must say.
ANSWERED = {
    "how many untis is cs340": "CS 340 is **5 units**",
    "credits for data structures?": "CS 210 is **3 units**",
    "what do i need b4 CS-340": "CS 210 and MATH 120",
    "Which is worth more credits, CS 110 or 210?": "CS 110 has more units",
    "Trace CS 540's prerequisites all the way back": "**CS 210** needs CS 110",
    "I've passed CS 210. Can I get into CS 340?": "you still need:\n- MATH 120",
    "I got a D in CS 110, can I take CS 210?": "**Not yet.**",
    "I took CS 210 but haven't taken MATH 120. Am I eligible for CS 340?": "- MATH 120",
    "Is there a graduate class on machine learning?": "CS 540",
    "what classes does the CS major require": "CS 110 and CS 210",
    "does CS 340 have a section on thursdays": "2 sections of CS 340, 1 of them on Thursday",
    "What is Professor Lindqvist teaching this semester?": "MATH 120 section 01",
    "Would CS 340 section 1 overlap with MATH 120?": "**clash**",
    "first day of school spring 31": "January 21, 2031",
    "When's spring break in 2031?": "March 29 - April 4, 2031",
    "how many days till finals": "in 96 days",
    "How many days from the end of fall 2030 classes to the start of spring 2031?": "**46 days**",
    "anything happening this weekend?": "Cancelled: Fun Run",
    "music events in September 2030": "Jazz Concert",
    "wheres the cube": "openstreetmap.org",
    "office hours of prof okafro": "Tue 2-4 PM",
    "I need to email Dr. Reyes from history. What's the address?": "lreyes@example.edu",
    "who chairs the computer science department": "Ngozi Okafor",
    "what engineering scholarships are there": "Bridge Builders",
    "how much is the Marlow scholarship": "$2,000",
    "is cs 210 required for cs 340": "CS 340 **requires** CS 210",
    "does CS 540 require CS 110?": "not named** in the requirements of CS 540, but it is in those of CS 210",
    "i passed cs 110 and 210, what can i take now": "**CS 340** (Machine Learning), which has other",
    "prereqs for cs 340 >> i have 210, am i ok?": "you still need:\n- MATH 120",
    "im in cs 110 now, can i take cs 210 next semester": "**Yes**",
    "can i take cs 340 without math 120": "CS 340 **requires** MATH 120",
    "cs 340 prereqs and who teaches it": "CS 210 and MATH 120",
    "where is the sci library": "1 Oak Way",
    "any course on philosophy of mind": "course:\n- **PHIL 330",
    "cs 110 or cs 210, whats the difference": "Together they are 7 units",
    "whats cs 210 >> what do i need for it >> and 340?": "CS 210 and MATH 120",
    "prereqs for data strutures": "CS 110 with a grade of C",
    "list the cs courses with no prereqs": "1 CS course with no prerequisites",
    "who teaches physical geography": "GEO 100 section 01",
    "is there class on december 10 2030": "Final exams",
    "when is thanksgiving break": "November 28, 2030",
    "how many days between fall 2030 finals and the start of spring 2031": "**39 days**",
    "What's Dr. Lindqvist's email?": "Email: not listed",
    "what's on this week": "Jazz Concert",
    "anything on saturday?": "Jazz Concert",
    "When is the Spring Career Expo?": "September 20",
    "is campus open this week": "It lists no closure then",
    "do i have class tomorrow": "September 5, 2030: **classes meet**",
    "do we have class on thanksgiving": "**holiday**",
    "ive done cs 110 and 340, what do i have left": "you have CS 210 left",
    "any open sections of CS 340?": "1 of them not known to be full or closed",
    "whats okafors email": "nokafor@example.edu",
    "where is Hartwell Hall >> and the science library?": "1 Oak Way",
    "what is CS 210 >> how many units is it?": "**3 units**",
    "is CS 340 hard? >> what are its prereqs": "CS 210 and MATH 120",
    "prereqs for CS 340 >> what about CS 540? >> and CS 210?": "CS 110 with a grade of C",
    "when does spring 2031 start >> and when are finals?": "May 12 - 16, 2031",
    "who is Ngozi Okafor >> where is her office?": "8-114",
    "where is Hartwell Hall >> what about the music library?": "2 Elm Way",
}
LEFT_TO_SEARCH = [
    "Does Professor Okafor curve?",
    "is the pool open tomorrow",
    "who teaches ME 4777?",
    "when is winter break",
    "when is the payment deadline?",
    "when is graduation?",
    "When do fall 2040 classes start?",
    "When does the pool open in fall 2030?",
    "What time is the final for my Monday class?",
    "where is the library",
    "how much is the Quill scholarship",
    "how many units is the petroleum engineering major",
    "what is CS 210 >> how many units can I take in a semester?",
    "what is CS 210 >> is there a rowing club? >> what are the requirements?",
    "I want to join the rowing club >> when does it start?",
]
# The catalog's own entries are all that search could offer for these.
NOT_ON_RECORD = {
    "how many units is CS 999": ("no_answer", "does not list CS 999"),
    "Where does CS 210 meet?": ("no_answer", "no class schedule for CS 210"),
    "Is CS 340 offered in spring 2031?": ("no_answer", "no class schedule for CS 340 for Spring 2031"),
    "any chess events next month": ("no_answer", "no such events"),
    "how many units is ART 101": ("unsure", "ART 101: Drawing"),
    "Is CS 340 harder than CS 210?": ("unsure", "CS 210: Data Structures"),
}


def route(question, earlier):
    notes = ()
    for message in [*earlier, question]:
        routed, notes = routing.route(message, json.loads(json.dumps(notes)))
    return routed


def answer(conversation):
    *earlier, question = conversation.split(" >> ")
    routed = route(question, earlier)
    return routed.markdown if routed else ""


def test_questions_in_a_students_words_are_answered_from_the_records(campus):
    answers = {conversation: answer(conversation) for conversation in ANSWERED}
    assert {asked: said for asked, said in answers.items() if ANSWERED[asked] not in said} == {}


def test_a_question_that_no_record_answers_is_left_to_search(campus):
    assert {asked: said for asked in LEFT_TO_SEARCH if (said := answer(asked))} == {}


def test_what_the_records_lack_about_a_course_is_admitted_unless_a_page_names_it(campus, add_page):
    assert "lists 0 sections of CS 210" in answer("Where does CS 210 meet?")
    editing.delete_records(Section.objects.all())
    for question, (status, words) in NOT_ON_RECORD.items():
        routed = route(question, [])
        assert (routed.status, words in routed.markdown) == (status, True), question
    add_page("# Rooms\n\nThis year CS 210 meets in the observatory, on the roof of the physics wing.")
    assert route("Where does CS 210 meet?", []) is None


def test_a_question_that_spans_domains_gets_one_cited_answer(student, campus):
    reply = student.ask("what does the machine learning course require, and is it offered this fall?")
    assert reply["status"] == "answered"
    assert [step["tool"] for step in reply["steps"]] == ["look_up_course", "find_sections"]
    assert "CS 210 and MATH 120. [1]" in reply["answer"]
    assert "2 sections of CS 340. [2]" in reply["answer"]
    assert [source["url"] for source in reply["sources"]] == [f"{SITE}/CS340", f"{SITE}/registrar"]


@pytest.mark.parametrize(
    "question", ["How many units is CS 340, and where is Hartwell Hall?", "Who teaches CS 340 and MATH 120?"]
)
def test_independent_tools_run_at_the_same_time(campus, monkeypatch, question):
    both_have_begun, call = threading.Barrier(2, timeout=60), Tool.call
    monkeypatch.setattr(Tool, "call", lambda *given: (both_have_begun.wait(), call(*given))[1])
    assert len(route(question, []).calls) == 2


def test_a_known_course_person_or_place_is_recognised_in_any_message(campus):
    assert all(map(names_a_record, ["a rundown of math120", "roast Ngozi Okafor", "a poem on the cube"]))
    assert not any(map(names_a_record, ["a poem on science", "top 120 films", "roast Taylor Swift"]))


def test_an_earlier_messages_tools_are_not_run_again(student, campus, monkeypatch):
    first, tools, call = student.ask("How many units is CS 340?"), [], Tool.call
    monkeypatch.setattr(Tool, "call", lambda tool, given: (tools.append(tool.name), call(tool, given))[1])
    assert "sections of CS 340" in student.ask("is it offered this fall?", first["conversation"])["answer"]
    assert tools == ["find_sections"]


def test_the_part_of_a_question_that_has_no_record_is_left_to_search(campus):
    assert route("How many units is CS 340 and is it hard?", []).unanswered == ["is it hard?"]


def test_a_date_that_has_passed_is_not_given_as_the_next_one(campus):
    assert route("when do fall classes start", []).status == "unsure"
    assert route("when do fall 2030 classes start", []).status == "answered"


def test_every_suggestion_can_be_answered(campus):
    suggestions = route("how many units is CS 340", []).suggestions
    assert len(suggestions) == 3
    assert all(map(answer, suggestions))


def test_without_the_local_model_search_answers(campus, monkeypatch, tmp_path):
    monkeypatch.setattr(localmodels, "EMBEDDER", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert route("how many units is CS 340", []) is None


PIECES = "CS 340|cs999|210|what about|and|how many days|between|,|?|Dr.|Okafor|it|can I take|fall|2031|'s|é|_"


@settings(suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.lists(st.sampled_from(PIECES.split("|")), max_size=7).map(" ".join), min_size=1, max_size=3)
)
def test_any_conversation_is_declined_or_answered_with_a_source(campus, messages):
    routed = route(messages[-1], messages[:-1])
    assert routed is None or routed.status == "no_answer" or (routed.sources and "[1]" in routed.markdown)


def test_another_s_details_are_not_left_for_search_to_quote(campus, add_page):
    add_page(
        "# Faculty\n\nDr. Quill holds office hours on Monday at 2 PM in Oak Hall, which is open until nine.",
        f"{SITE}/faculty",
    )
    add_page(
        "# Minor\n\nART 101 Drawing, 3 units\n\nART 202 Painting. Prerequisite: ART 150, or a portfolio."
    )
    for question in (
        "what are dr zamora's office hours",
        "What is Pedro Okafor's email?",
        "Where is Birch Hall?",
        "what are the prerequisites for ART 101",
    ):
        assert getattr(route(question, []), "status", None) == "no_answer", question
    for question in ("what are dr quill's office hours", "Where is Oak Hall?", "prerequisites for ART 202"):
        assert route(question, []) is None, question
