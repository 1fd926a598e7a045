from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campus import descriptions, importing
from campus.models import KINDS, Source
from corpus.page import UnreadableError
from corpus.readers import MAX_FILE_BYTES


def field_and_column(text: str) -> tuple[str, str]:
    field, equals, column = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"write FIELD=COLUMN, not {text}")
    return field.strip().lower(), column.strip()


class Command(BaseCommand):
    help = (
        "Import campus facts from CSV, XLSX, JSON, GeoJSON or iCalendar, replacing that file's last import."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=list(KINDS), metavar="KIND", help=", ".join(KINDS))
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--map",
            action="append",
            default=[],
            type=field_and_column,
            metavar="FIELD=COLUMN",
            help="Read a field from a column whose name is not recognised.",
        )
        parser.add_argument("--dates", choices=importing.DATE_ORDERS, help="How to read 01/02/2030.")
        parser.add_argument(
            "--source", help="The import to replace. By default, the one with this file's name."
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="Say what would change, and change nothing."
        )

    def handle(self, *args: Any, kind: str, file: Path, dry_run: bool, **options: Any) -> None:
        try:
            with file.open("rb") as stream:
                table = importing.read_table(kind, stream.read(MAX_FILE_BYTES + 1), file.name)
            plan = importing.prepare(kind, table, dict(options["map"]), options["dates"] or "")
            for line in [*plan.notes, *plan.problems]:
                self.stdout.write(str(line))
            changes = importing.apply(
                plan, Source.file(kind, options["source"] or file.name), dry_run=dry_run
            )
        except (OSError, UnreadableError) as error:
            reason = f"{error.strerror}." if isinstance(error, OSError) else error
            raise CommandError(f"{file}: {reason} Nothing was changed.") from error
        if unused := [c for c in table.columns if c not in plan.mapping.values() and table.values(c)]:
            self.stdout.write(f"Columns not used (see --map): {', '.join(unused)}")
        self.stdout.write(f"{'Dry run: ' if dry_run else ''}{changes}, {len(plan.problems)} left out")
        if not dry_run:
            descriptions.finish()  # no worker may be running
