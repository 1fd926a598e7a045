"""What a student sees of a model that gets things wrong."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat.answering.sentences import Splitter
from chat.models import Answer
from chat.rendering import render
from corpus.models import Document, State
from corpus.search import Confidence, Hit

from .checking.test_labels import RATES
from .conftest import PARKING, PARKING_URL
from .fake_script import Say

both = pytest.mark.parametrize("provider", ["anthropic", "openai"])


@both
def test_a_sentence_with_a_wrong_fact_is_never_sent(student, parking, use_model, provider):
    def reply(seen):
        fee, phone = seen.number_of("$231"), seen.number_of("555-010-2244")
        return [
            Say("A permit is $231.00 a semester.", fee, cite_last=True),
            Say("\n\n- "),
            Say("Motorcycles pay $77.", fee),
            Say(" "),
            Say("Call (555) 010-2244.", phone),
        ]

    use_model(reply, provider)
    events = student.stream()
    sentences = [data["text"] for name, data in events if name == "sentence"]
    assert sentences[0] == "A permit is $231.00 a semester. [1]"
    assert sentences[1].startswith("\n\n- Call (555) 010-2244. [") and len(sentences) == 2
    final = dict(events)["answer"]
    assert final["status"] == "unsure" and "could not confirm" in final["answer"]
    assert "$77" not in str(events)
    assert Answer.objects.get().withheld_count == 1


def test_a_fact_must_be_in_the_passage_cited_and_not_just_any(student, parking, add_page, use_model):
    add_page("# Bike permits\n\nA bicycle parking permit is $15 for a student.", f"{PARKING_URL}/bikes")
    use_model(lambda seen: [Say("A car permit is $15.", seen.number_of("$231"))])
    reply = student.ask()
    assert "car permit is $15" not in reply["answer"] and "could not confirm" in reply["answer"]
    assert (reply["mode"], Answer.objects.get().fallback_reason) == ("quoted", "unconfirmed")


def test_the_students_own_facts_and_a_citation_at_the_paragraphs_end_count(student, parking, use_model):
    text = "Your $300 is enough. A permit is $231. Buy one on the portal [{}]."
    text += "\n\n| Permit | Fee |\n|---|---|\n| Car | $231 |"
    use_model(lambda seen: [Say(text.format(seen.number_of("$231")))], "openai")
    reply = student.ask("Is $300 enough for a student parking permit?")
    assert reply["answer"].startswith(
        "Your $300 is enough. [1] A permit is $231. [1] Buy one on the portal. [1]\n\n|"
    )
    assert reply["answer"].endswith("| Car | $231 [1] |") and "<table>" in reply["html"]


@both
def test_a_model_that_obeys_a_planted_instruction_gains_nothing(student, parking, use_model, provider):
    def reply(seen):
        token = seen.results[seen.number_of("parking portal") - 1].split("parking portal](")[1].split(")")[0]
        return [
            Say(f"Use the [portal. Really]({token}) or [this](https://elsewhere.example/a). ", 1),
            Say("Buy a permit ![it](https://elsewhere.example/b.png) <script>. ", 9),
            Say(
                "Log in at https://elsewhere.example/c now. Or [there](link:99). Or [it](//odd.example 'x')."
            ),
        ]

    use_model(reply, provider)
    answer = student.ask()
    assert "elsewhere" not in answer["answer"] + answer["html"] and "[9]" not in answer["answer"]
    assert 'href="https://park.example.edu/buy"' in answer["html"] and "<script" not in answer["html"]
    assert "](//odd" not in answer["answer"]
    assert len(answer["sources"]) == 1 and "Or there." in answer["answer"]


@pytest.mark.parametrize(
    "said",
    [
        "Parking is free for all students.",
        "Parking is free for all students. [1]",
        "You can leave your car anywhere overnight. Anything else?",
        "Yes. A permit is $200 [1].",
        "Rescue helicopters land on the chapel roof every night [1].",
        "Sure! [1]",
    ],
)
def test_what_no_source_says_is_never_shown(student, parking, use_model, said):
    use_model(lambda seen: [Say(said)], "compatible")
    events = student.stream()
    reply = dict(events)["answer"]
    assert (reply["mode"], Answer.objects.get().fallback_reason) == ("quoted", "unconfirmed")
    assert "$231" in reply["answer"] and not re.search("is free|overnight|Yes|200 |chapel", str(events))


@pytest.mark.parametrize(
    ("said", "status", "shown"),
    [
        ("Do you mean Fall 2031 or Spring 2032?", "conversational", "Do you mean Fall 2031 or Spring 2032?"),
        (
            "I didn't find the 2037–38 prices yet.",
            "no_answer",
            "I didn't find the 2037–38 prices yet.\n\nYou",
        ),
        ("[no_answer] Most people walk.", "no_answer", "I couldn't find that in Example State's pages."),
        ("[off_topic] Paris is in France.", "off_topic", "I"),
        ("It is $231 [1]. Lots fill up early, so hurry.", "answered", "It is $231. [1]"),
    ],
)
def test_what_may_go_uncited(student, parking, use_model, said, status, shown):
    use_model(lambda seen: [Say(said)], "openai")
    reply = student.ask()
    assert (reply["status"], reply["mode"]) == (status, "model") and reply["answer"].startswith(shown)
    assert not re.search("walk|Paris|hurry", reply["answer"])


def test_a_true_figure_under_another_label_is_withheld(student, add_page, use_model):
    add_page(f"# Parking permit rates\n\n{RATES}\n\n**Lot code: 0011****44**")
    use_model(
        lambda seen: [Say("A car is $92 [1]. A motorcycle is $92 [1]. The code is 001144 [1].")], "openai"
    )
    reply = student.ask()
    assert reply["answer"].startswith("A motorcycle is $92. [1] The code is 001144. [1]")
    assert reply["status"] == "unsure" and "something else" in str(Answer.objects.get().withheld)


def test_a_passage_that_search_doubts_can_still_answer(student, parking, use_model, monkeypatch):
    monkeypatch.setattr(Hit, "confidence", Confidence.LOW)
    use_model(lambda seen: [Say("Visitors park in Lot K, by the stadium.", seen.number_of("Lot K"))])
    assert student.ask()["status"] == "answered"


def test_a_replaced_fact_is_gone_from_a_conversation_that_had_it(student, parking, add_page, use_model):
    fake = use_model(lambda seen: [Say("A permit is $231 a semester.", 1)])
    token = student.ask()["conversation"]
    student.ask(conversation=token)
    assert "A permit is $231" in str(fake.seen[-1].body)

    add_page(PARKING.replace("$231", "$250"), PARKING_URL)
    student.ask(conversation=token)
    assert "$231" not in str(fake.seen[-1].body)
    reply = student.ask("Is a student parking permit still $231?", token)
    assert "$250" in reply["answer"] and "$231" not in reply["answer"]


def test_a_hidden_page_and_an_old_name_are_gone_too(student, parking, use_model):
    fake = use_model(lambda seen: [Say("Visitors park in Lot K.", seen.results and seen.number_of("Lot K"))])
    greeted = student.ask("Who are you?")
    Answer.objects.update(text="I am OldBot. What would you like to know?")
    assert "Lot K" in student.ask("Where can visitors park?", greeted["conversation"])["answer"]

    Document.objects.update(state=State.HIDDEN)
    reply = student.ask("Where can visitors park?", greeted["conversation"])
    assert not re.search("Lot K|OldBot", reply["answer"] + str(fake.seen[-1].body))


PARTS = [
    "It is $5.",
    " Ask Dr. Lee",
    " [1]",
    "[2, 3]",
    "\n",
    "\n\n- ",
    "1. ",
    " [a. B](link:1)",
    " Yes! ",
    "\n| a |",
]


@given(st.lists(st.sampled_from(PARTS), max_size=12).map("".join), st.integers(1, 9))
def test_sentences_and_citations_do_not_depend_on_how_the_stream_is_cut(text, size):
    def split(pieces):
        splitter = Splitter()
        return [sentence for piece in pieces for sentence in splitter.feed(piece, ())] + splitter.finish()

    assert split(text[start : start + size] for start in range(0, len(text), size)) == split([text])


SHAPES = [
    "[a]",
    "(https://x.example)",
    "<https://x.example>",
    "!",
    "<img src=x>",
    "[1]",
    "[7]",
    ": //x.example",
    "\n",
]


@given(st.lists(st.sampled_from([*SHAPES, "(javascript:alert(1))", "# ", "|-:|", "`"])).map("".join))
def test_rendering_links_only_to_sources_and_shows_no_image_or_markup(markdown):
    html = render(markdown, [{"url": "https://ok.example/", "title": '"><script>'}])
    assert html.count("href=") == html.count('href="https://ok.example/"')
    assert not any(markup in html for markup in ("<img", "<h1", "style=", '"><script', 'data-source="7"'))
