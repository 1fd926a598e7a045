from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from tqdm import tqdm

from corpus.files import read_paths
from corpus.ingest import ingest
from corpus.lifecycle import retire_starter_pages
from corpus.models import Origin
from corpus.outcomes import Outcome


class Command(BaseCommand):
    help = "Add or update documents from files, folders and archives."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")

    def handle(self, *args: Any, paths: list[Path], **options: Any) -> None:
        with tqdm(unit=" pages", disable=None) as bar:

            def show(stage: str, done: int, total: int | None) -> None:
                bar.set_description(stage, refresh=False)
                bar.total = total
                bar.update(done - bar.n)

            results = ingest(read_paths(paths), Origin.CORPUS, show)
        if any(result.document_id for result in results):
            retire_starter_pages()
        counts = Counter(result.outcome for result in results)
        self.stdout.write(", ".join(f"{counts[outcome]} {outcome}" for outcome in Outcome))
