"""One audit, and when the next is due."""

import time
from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from analytics.models import Audit
from campus import store
from campus.extraction import catchup
from campus.models import AuditFinding, Profile, Survey
from corpus import ingest
from corpus.locks import is_held
from corpus.models import PrefixRule, Unit

from . import neglect, pages
from .contradictions import contradictions
from .keeping import keep, recount
from .traffic import Traffic

Kind = AuditFinding.Kind
LOCK = "site audit"
ROUND = timedelta(minutes=5)
# While a crawl keeps changing pages, comparing them takes no more than this share of the time.
SHARE_OF_TIME = 0.3
MOST_UNSURVEYED = 50


def content() -> str:
    """Differs after any change that could make or mend a contradiction."""
    rules = list(PrefixRule.objects.order_by("pk").values_list("prefix", "effect"))
    return f"{pages.VERSION} {store.version()} {Unit.objects.aggregate(last=Max('pk'))['last']} {rules}"


def is_behind() -> bool:
    return Audit.current().content != content()


def is_due() -> bool:
    last, now = Audit.current(), timezone.now()
    if now < last.next_at and last.finished_at:
        return False
    if last.finished_at and now < last.finished_at + ROUND and last.content == content():
        return False
    # Until it is known who speaks on a new part of the site, every department seems to contradict the next.
    unsurveyed = pages.on_the_site().filter(revision__gt=Survey.current().revision)[: MOST_UNSURVEYED + 1]
    return not is_held(ingest.LOCK) and unsurveyed.count() <= MOST_UNSURVEYED and not catchup.due().exists()


def audit(seconds: float = float("inf")) -> bool:
    """Hold LOCK. False if pages are still to be read after about this long."""
    compared = content()
    if not pages.read_pending(seconds):
        return False
    started, today, traffic = time.monotonic(), Profile.current().now().date(), Traffic()
    if compared == Audit.current().content:
        recount(Kind.CONTRADICTION, traffic)
    else:
        keep(Kind.CONTRADICTION, contradictions(today), traffic)
    keep(Kind.STALE, neglect.stale(traffic, today), traffic)
    keep(Kind.BROKEN, neglect.broken(traffic), traffic)
    keep(Kind.UNANSWERED, neglect.unanswered(today), traffic)
    rest = timedelta(seconds=(time.monotonic() - started) / SHARE_OF_TIME)
    Audit(pk=1, content=compared, finished_at=timezone.now(), next_at=timezone.now() + rest).save()
    return True
