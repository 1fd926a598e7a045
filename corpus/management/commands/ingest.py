from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from corpus.files import read_paths
from corpus.ingest import ingest
from corpus.lifecycle import retire_starter_pages
from corpus.models import Author, Origin
from corpus.outcomes import Outcome, Result

COMMAND_LINE = Author("the command line")
FEW = 10  # more skipped files or duplicates than this are only counted
WARNED = (Outcome.ADDED, Outcome.CHANGED, Outcome.UNCHANGED)  # their reason is what the reader left out


class Command(BaseCommand):
    help = (
        "Add or update documents from Markdown, text, HTML, PDF, DOCX, PPTX, CSV, XLSX and picture files, "
        "and from folders and zip or tar archives of them. With -v 2, list every file's outcome."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")

    def handle(self, *args: Any, paths: list[Path], verbosity: int, **options: Any) -> None:
        with tqdm(unit=" pages", disable=None, leave=False) as bar:

            def show(stage: str, done: int, total: int | None) -> None:
                bar.set_description(stage, refresh=False)
                bar.total = total
                bar.update(done - bar.n)

            results = ingest(read_paths(paths), Origin.CORPUS, show, COMMAND_LINE)
        stored = any(result.document_id for result in results)
        if stored:
            retire_starter_pages(COMMAND_LINE)
        self.report(results, verbosity)
        if not stored:
            raise CommandError("Nothing could be read." if results else "No files were found.")

    def report(self, results: list[Result], verbosity: int) -> None:
        counts = Counter(result.outcome for result in results)
        for result in results:
            line = f"{result.outcome}: {result.name}. {result.reason}".rstrip(" .") + "."
            is_worth_saying = result.outcome in WARNED or counts[result.outcome] <= FEW
            if result.outcome == Outcome.FAILED:
                self.stderr.write(line)
            elif verbosity > 1 or (result.reason and is_worth_saying):
                self.stdout.write(line)
        self.stdout.write(", ".join(f"{counts[outcome]} {outcome}" for outcome in Outcome))
