from chat.answering import trial
from tests.chat.fake_script import Say


def test_a_record_comes_with_the_question_once_and_with_only_the_tools_it_could_need(
    transactional_db, campus, use_model
):
    def repeats_the_record(seen):
        return [Say(seen.results[0].splitlines()[0], 1)]

    fake = use_model(repeats_the_record, "openai")
    answer = trial("What are the prerequisites for CS 210?")
    assert (answer.mode, answer.status, answer.withheld) == ("model", "answered", [])
    (seen,) = fake.seen
    assert "CS 110" in answer.text and "{" not in "".join(seen.results)
    offered = {tool["function"]["name"] for tool in seen.body["tools"]}
    assert {"search_corpus", "check_eligibility"} <= offered and not {"find_events", "find_aid"} & offered
