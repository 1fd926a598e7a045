import json

from tests.chat.fake_script import Say, quote_first


def judging(supported, questions, noncommittal=False):
    """A fake model's script: it answers students, and gives these verdicts as a judge."""
    replies = {
        '{"claims"': {"claims": ["A claim."] * len(supported)},
        '{"supported"': {"supported": supported},
        '{"questions"': {"questions": questions, "noncommittal": noncommittal},
    }

    def script(seen):
        for shape, reply in replies.items():
            if f"Reply as {shape}" in seen.said[-1]:
                return [Say(f"```json\n{json.dumps(reply)}\n```")]
        return quote_first(seen)

    return script
