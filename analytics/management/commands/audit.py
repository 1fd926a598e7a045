import json
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from analytics.audit import running
from analytics.audit.listing import as_json, in_one_line, worded
from campus.extraction import catchup
from campus.models import AuditFinding
from campus.offices import survey
from chat.book import changes
from corpus.locks import exclusively


class Command(BaseCommand):
    help = "Print what is wrong on the campus's own pages, what students meet most first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--json", action="store_true", help="a list of {kind, subject, values, urls, office}"
        )

    def handle(self, **options: Any) -> None:
        _catch_up()
        findings = worded(AuditFinding.objects.open().select_related("office"))
        if waiting := changes.waiting():
            self.stderr.write(
                f"The worker has yet to see whether the site answers {waiting} standard questions."
            )
        if options["json"]:
            self.stdout.write(json.dumps(list(map(as_json, findings)), indent=2))
            return
        for finding in findings:
            owner = f" ({finding.owner})" if finding.owner else ""
            self.stdout.write(
                "\n    ".join([f"{finding.kind}{owner}: {in_one_line(finding)}", *finding.urls])
            )
        self.stdout.write(f"Open findings: {len(findings)}")


def _catch_up() -> None:
    """What the worker does, in case none is running."""
    with exclusively(survey.LOCK):
        if survey.is_stale():
            survey.survey()
    with exclusively(catchup.LOCK):
        catchup.extract_pending()
    with exclusively(running.LOCK):
        running.audit()
