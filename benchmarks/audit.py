"""Times the site audit over the pages in BRONCOBOT_HOME, and draws contradictions to read beside their pages.

It reads every page again. Editors' decisions stay.
"""

import argparse
import random
from collections import Counter

from .extraction import timed
from .running import running_database


def measure() -> None:
    from analytics.audit import pages, running
    from analytics.models import Audit, AuditedPage
    from campus.extraction import catchup
    from corpus.locks import exclusively

    with exclusively(catchup.LOCK):
        timed(f"extracting facts from {catchup.due().count()} pages first", catchup.extract_pending)
    with exclusively(running.LOCK):
        for kept in (AuditedPage.objects.none(), AuditedPage.objects.order_by("pk")[1:]):
            AuditedPage.objects.exclude(pk__in=kept.values("pk")).delete()
            Audit.objects.all().delete()
            timed(f"auditing with {pages.due().count()} pages to read", running.audit)


def report(sample: int, seed: int) -> None:
    from campus.models import AuditFinding

    findings = list(AuditFinding.objects.open().order_by("subject", "urls"))
    print(dict(Counter(finding.kind for finding in findings)))
    contradictions = [finding for finding in findings if finding.kind == AuditFinding.Kind.CONTRADICTION]
    for finding in random.Random(seed).sample(contradictions, min(sample, len(contradictions))):
        print(finding.subject)
        for first, *_ in finding.sides.values():
            print(f"    {first['value']} | {first['url']} | {first['section']} | {first['text']}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with running_database():
        measure()
        report(options.sample, options.seed)
