from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from broncobot.backups import archive
from broncobot.backups.restoring import restore
from broncobot.bootstrap import follow_profile
from corpus.models import Document
from scraper.models import Scraper


class Command(BaseCommand):
    help = "Replace the database with a backup, wholly or not at all. Servers can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--force", action="store_true", help="Replace data that is already there.")

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        try:
            opened, manifest = archive.checked(file)
            with opened:
                restore(opened, manifest, overwrite=force)
        except archive.BackupError as error:
            raise CommandError(f"{error} Nothing was changed.") from None
        follow_profile()
        self.stdout.write(f"Restored {Document.objects.live().count():,} documents and all else in {file}.")
        sealed = Scraper.objects.exclude(sealed_secret="")
        if manifest.key_fingerprint != archive.key_fingerprint() and sealed.exists():
            self.stderr.write(
                "The scrapers' credentials were saved under another SECRET_KEY. "
                "Use that key, or enter them again in the admin."
            )
