import asyncio
from datetime import datetime
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campus.models import Profile
from chat.answering import receive
from chat.answering.events import Events
from chat.limits import RefusedError
from chat.models import Status
from chat.workers import spawn


class Command(BaseCommand):
    help = "Answer one question in the terminal."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("question", nargs="+")

    def handle(self, *args: Any, question: list[str], **options: Any) -> None:
        try:
            events, finished = spawn(receive(" ".join(question))).result()
        except RefusedError as refusal:
            raise CommandError(refusal.message) from None
        streamed = asyncio.run(self.follow(events))
        answer = finished.result()
        if answer.status == Status.ERROR:
            raise CommandError(answer.text)
        # The final reply adds to what was streamed, unless the model broke off and it is quoted instead.
        continues = answer.text.startswith(streamed)
        self.stdout.write(answer.text.removeprefix(streamed) if continues else f"\n\n{answer.text}")
        zone = Profile.current().zone
        for number, source in enumerate(answer.sources, 1):
            moment = source["checked_at"] and datetime.fromisoformat(source["checked_at"])
            checked = f" (checked {moment.astimezone(zone).date()})" if moment else ""
            self.stdout.write(f"\n[{number}] {source['title']}{checked}\n    {source['url']}".rstrip())

    async def follow(self, events: Events) -> str:
        streamed = ""
        async for event in events.read(patience=60):
            match event:
                case "progress", step if self.stderr.isatty():
                    self.stderr.write(f"{step['activity']}: {step['query']}", style_func=str)
                case "sentence", sentence:
                    streamed += sentence["text"]
                    self.stdout.write(sentence["text"], ending="")
                    self.stdout.flush()
        return streamed
