"""The answers of `benchmarks.checked_facts`, streamed by a scripted model through each SDK and checked.

python -m benchmarks.checked_answers FOLDER_OF_MARKDOWN [--seed N] [--answers 200] [--show]
"""

import argparse
import asyncio
from pathlib import Path

import benchmarks.running  # noqa: F401

# isort: split
from benchmarks.checked_facts import TODAY, Case, cases
from campus.models import Profile
from chat.answering.checking import CheckedText
from chat.answering.evidence import Evidence
from chat.answering.turn import Turn
from chat.models import Answer
from chat.providers import dialogue_class
from chat.providers.config import PROVIDERS, Config
from chat.providers.messages import Prompt, Round
from chat.tools import Passage, ToolResult
from tests.chat.fake_providers import FakeProvider
from tests.chat.fake_script import KEY, Say


async def is_withheld(fake: FakeProvider, config: Config, passage: str, answer: str) -> bool:
    fake.script = lambda seen: [Say(answer, cites=1)]
    turn, evidence = Turn(Answer(question="What does the page say?"), Profile(), []), Evidence()
    turn.today = TODAY
    found = evidence.add(ToolResult(passages=[Passage("A page", passage)]), config.context)
    checked = CheckedText(turn, evidence)
    dialogue = dialogue_class(config)(config, Prompt("Answer.", [turn.question], excerpts=found))
    await dialogue.respond(Round(checked.write))
    checked.finish()
    return checked.has_a_gap


async def measure(drawn: list[Case], show: bool) -> None:
    with FakeProvider() as fake:
        for provider in PROVIDERS[:2]:
            url = fake.settings(provider.name)["LLM_BASE_URL"]
            config = Config(provider, KEY, "scripted", url, 0, 0, provider.context)
            missed = [c.altered for c in drawn if not await is_withheld(fake, config, c.passage, c.altered)]
            lost = [c.respelt for c in drawn if await is_withheld(fake, config, c.passage, c.respelt)]
            print(
                f"{provider.name}: of {len(drawn)}, {1 - len(missed) / len(drawn):.1%} withheld if altered"
                f" and {len(lost) / len(drawn):.1%} if only respelt"
            )
            if show:
                print(*(f"  let through: {m}" for m in missed), *(f"  withheld: {m}" for m in lost), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--answers", type=int, default=200)
    parser.add_argument("--show", action="store_true", help="print each mistake")
    options = parser.parse_args()
    asyncio.run(measure(list(cases(options.folder, options.answers, options.seed)), options.show))
