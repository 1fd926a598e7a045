import sys
from argparse import ArgumentParser, ArgumentTypeError
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campus import descriptions, importing
from campus.importing import updates
from campus.models import KINDS
from campus.store import Changes
from corpus.page import UnreadableError
from corpus.readers import MAX_FILE_BYTES


def field_and_column(text: str) -> tuple[str, str]:
    field, equals, column = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"write FIELD=COLUMN, not {text}")
    return field.strip().lower(), column.strip()


class Command(BaseCommand):
    help = "Import campus facts from a file, replacing the earlier import that it updates."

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
            "--source",
            help="The import to replace, or a new name to replace none. By default, the likeliest.",
        )
        parser.add_argument("--yes", action="store_true", help="Go ahead even if it removes many records.")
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
            if plan.refusal:
                raise UnreadableError(plan.refusal)
        except (OSError, UnreadableError) as error:
            reason = f"{error.strerror}." if isinstance(error, OSError) else error
            raise CommandError(f"{file}: {reason} Nothing was changed.") from error
        if unused := [c for c in table.columns if c not in plan.mapping.values() and table.values(c)]:
            self.stdout.write(f"Columns not used (see --map): {', '.join(unused)}")
        name = options["source"]
        target = updates.named(kind, name) if name else updates.likeliest(kind, file.name, plan.records)
        apply = partial(importing.apply, plan, target.source, rest=target.rest, by="the command line")
        if target.earlier:
            self.stdout.write(str(target))
            if not (dry_run or options["yes"]):
                _confirm(apply(dry_run=True))
        changes = apply(dry_run=dry_run)
        self.stdout.write(f"{'Dry run: ' if dry_run else ''}{changes}, {len(plan.problems)} left out")
        if not dry_run:
            descriptions.finish()  # no worker may be running


def _confirm(changes: Changes) -> None:
    if not changes.removes_much:
        return
    warning = f"It would remove many records ({changes})."
    if not (
        sys.stdin and sys.stdin.isatty() and input(f"{warning} Go ahead? [y/N] ").lower() in ("y", "yes")
    ):
        raise CommandError(
            f"{warning} Nothing was changed. Add --yes to go ahead, or --source with a new name to keep both."
        )
