"""Findings as people and programs read them."""

from collections.abc import Iterable
from typing import Any

from analytics.models import Gap
from campus.models import AuditFinding


def worded(findings: Iterable[AuditFinding]) -> list[AuditFinding]:
    """A student's words are never stored with a finding, so that they go when the conversation does."""
    findings = list(findings)
    gaps = Gap.objects.defer("meaning").in_bulk([finding.gap for finding in findings if finding.gap])
    for finding in findings:
        if finding.gap in gaps:
            finding.subject = gaps[finding.gap].question
    return [finding for finding in findings if finding.subject]


def as_json(finding: AuditFinding) -> dict[str, Any]:
    return {
        "kind": finding.kind,
        "subject": finding.subject,
        "values": finding.values,
        "urls": finding.urls,
        "office": finding.owner,
    }


def in_one_line(finding: AuditFinding) -> str:
    subject = " ".join(finding.subject.split())
    return f"{subject}: {' or '.join(finding.values)}" if finding.excerpts else subject
