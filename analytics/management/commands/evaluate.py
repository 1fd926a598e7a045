from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from analytics.evaluation import baselines, references
from analytics.evaluation.figures import FIGURES
from analytics.evaluation.questions import BadFileError, read_questions
from analytics.evaluation.running import evaluate
from analytics.models import Outcome, Run
from chat.providers import is_configured
from corpus import embedding
from corpus.locks import exclusively

T = TypeVar("T")


class Command(BaseCommand):
    help = "Measure search and answers on a question set, and store the run for the admin."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="one JSON question a line")
        parser.add_argument("--label", default="", help="what is special about this run")
        parser.add_argument("--no-judge", action="store_true", help="skip the figures judged by a model")
        parser.add_argument("--baseline", type=Path, metavar="FILE", help="exit 1 if a figure has got worse")
        parser.add_argument("--write-baseline", type=Path, metavar="FILE", help="record this run's figures")

    def handle(self, file: Path, baseline: Path | None, write_baseline: Path | None, **options: Any) -> None:
        questions = _read(file, read_questions)
        limits = _read(baseline, baselines.read_baseline) if baseline else {}
        earlier = (
            _read(write_baseline, baselines.read_baseline)
            if write_baseline and write_baseline.exists()
            else {}
        )
        if any(question.reference for question in questions) and not references.is_installed():
            self.stderr.write(
                "ROUGE-L, BLEU and BERTScore are left out. Install the extra: pip install '.[evaluation]'"
            )
        self._finish_embedding()
        judged = is_configured() and not options["no_judge"]
        run = evaluate(tqdm(questions, disable=None, leave=False), file.name, options["label"], judged=judged)
        self._show(run)
        if write_baseline:
            try:
                write_baseline.write_text(baselines.baseline_text(run, earlier), "utf-8")
            except OSError as error:
                raise CommandError(f"{write_baseline}: {error.strerror}.") from None
        if drifts := baselines.drifts(run, limits):
            raise CommandError("Worse than the baseline:\n  " + "\n  ".join(drifts))
        if limits:
            self.stdout.write("Within the baseline.")

    def _finish_embedding(self) -> None:
        """With no server running, nothing else would, and the figures would be those of keywords alone."""
        if embedding.is_complete(embedding.wanted_space()):
            return
        self.stderr.write("Embedding the new pages first.")
        with exclusively(embedding.LOCK):
            embedding.embed_pending()

    def _show(self, run: Run) -> None:
        results = list(run.results.all())
        for result in results:
            if result.known_gap or result.outcome != Outcome.RIGHT:
                note = " (known gap)" if result.known_gap else ""
                self.stdout.write(f"{result.outcome:8}{result.key}{note}: {result.question}")
        for name, figure in FIGURES.items():
            if name in run.figures:
                over = sum(name in result.marks for result in results)
                self.stdout.write(f"{name:18}{figure.format(run.figures[name]):>7}  over {over}")
        outcomes = Counter(result.outcome for result in results)
        self.stdout.write(", ".join(f"{outcomes[outcome]} {outcome}" for outcome in Outcome) + ".")
        self.stdout.write(f"Stored as run {run.pk}: /admin/analytics/run/{run.pk}/change/")


def _read(path: Path, reader: Callable[[bytes], T]) -> T:
    try:
        return reader(path.read_bytes())
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}.", returncode=2) from None
    except BadFileError as error:
        raise CommandError(f"{path}: {error}", returncode=2) from None
