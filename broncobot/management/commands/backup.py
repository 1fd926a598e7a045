from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.template.defaultfilters import filesizeformat

from broncobot.backups import archive


class Command(BaseCommand):
    help = "Write everything in the database, uploads included, to one file. Servers can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.exists() and not file.is_file():
            raise CommandError(f"{file} is not an ordinary file. Name the file to write.")
        try:
            archive.write(file.resolve())
        except OSError as error:
            raise CommandError(f"{file} could not be written: {error.strerror}.") from None
        self.stdout.write(f"Wrote {file} ({filesizeformat(file.stat().st_size)}).")
