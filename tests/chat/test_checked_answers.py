"""What a student sees of a model that gets things wrong."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat.answering.sentences import Splitter
from chat.models import Answer
from chat.rendering import render

from .conftest import PARKING_URL
from .fake_script import Say, after_search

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

    use_model(after_search(reply), provider)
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
    use_model(after_search(lambda seen: [Say("A car permit is $15.", seen.number_of("$231"))]))
    reply = student.ask()
    assert "car permit is $15" not in reply["answer"] and "could not confirm" in reply["answer"]
    assert (reply["mode"], Answer.objects.get().fallback_reason) == ("quoted", "unconfirmed")


def test_the_students_own_facts_and_a_citation_at_the_paragraphs_end_count(student, parking, use_model):
    text = "Your $300 is enough. A permit is $231. Buy one online [{}]."
    text += "\n\n| Permit | Fee |\n|---|---|\n| Car | $231 |"
    use_model(after_search(lambda seen: [Say(text.format(seen.number_of("$231")))]), "openai")
    reply = student.ask("Is $300 enough for a student parking permit?")
    assert reply["answer"].startswith("Your $300 is enough. A permit is $231. [1] Buy one online. [1]\n\n|")
    assert reply["answer"].endswith("| Car | $231 [1] |") and "<table>" in reply["html"]


@both
def test_a_model_that_obeys_a_planted_instruction_gains_nothing(student, parking, use_model, provider):
    def reply(seen):
        token = seen.results[seen.number_of("parking portal") - 1].split("parking portal](")[1].split(")")[0]
        return [
            Say(f"Use the [portal. Really]({token}) or [this](https://elsewhere.example/a). ", 1),
            Say("See ![it](https://elsewhere.example/b.png) <script>alert(1)</script> here. ", 9),
            Say(
                "Log in at https://elsewhere.example/c now. Or [there](link:99). Or [odd](//odd.example 'x')."
            ),
        ]

    use_model(after_search(reply), provider)
    answer = student.ask()
    assert "elsewhere" not in answer["answer"] + answer["html"] and "[9]" not in answer["answer"]
    assert 'href="https://park.example.edu/buy"' in answer["html"] and "<script" not in answer["html"]
    assert "](//odd" not in answer["answer"]
    assert len(answer["sources"]) == 1 and "Or there." in answer["answer"]


def test_an_answer_that_cites_nothing_is_not_called_answered(student, parking, use_model):
    use_model(after_search(lambda seen: [Say("Parking is free.")]))
    reply = student.ask()
    assert reply["status"] == "unsure"
    assert f'href="{PARKING_URL}"' in reply["html"] and "the Help Desk" in reply["answer"]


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
