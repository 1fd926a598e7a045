"""The weekly e-mail, for those who have asked for it."""

from datetime import date, datetime, time, timedelta

from django.db import transaction
from django.db.models import Count, Min, Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from analytics.models import Gap, Miss, Subscription
from campus.models import AuditFinding, Profile
from chat.models import Answer, Status
from helpdesk import mail
from helpdesk.models import Handoff, Mail
from helpdesk.reach import Reach

from .listing import in_one_line, worded

OCCASION = "weekly"
WEEK = timedelta(days=7)
# It quotes students, so it is kept no longer than the outbox needs to send it.
MAIL_KEPT_FOR = timedelta(days=3)
MOST_GAPS, MOST_FINDINGS = 5, 10
QUESTIONS = (Status.ANSWERED, Status.UNSURE, Status.NO_ANSWER)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def may_follow(subscription: Subscription) -> bool:
    user = subscription.user
    offices = Reach(user).offices
    return user.is_active and user.is_staff and (not offices or subscription.office in offices)


def send_due() -> None:
    Mail.objects.filter(occasion__startswith=OCCASION, created_at__lt=timezone.now() - MAIL_KEPT_FOR).delete()
    profile = Profile.current()
    monday = monday_of(profile.now().date())
    due = Subscription.objects.exclude(week=monday)
    for subscription in due.select_related("user", "office") if mail.is_set_up() else ():
        with transaction.atomic():
            if due.filter(pk=subscription.pk).update(week=monday) and may_follow(subscription):
                name = subscription.office.name if subscription.office else profile.name
                body = _body(subscription, name, datetime.combine(monday, time(), profile.zone))
                occasion = f"{OCCASION} {monday} {subscription.office_id}"
                mail.queue(occasion, None, [subscription.user.email], f"Last week's questions: {name}", body)


def _body(subscription: Subscription, name: str, end: datetime) -> str:
    office, reach, start = subscription.office, Reach(subscription.user), end - WEEK
    theirs = Q(office=office) if office else Q()
    answers = reach.narrow(Answer.objects.filter(theirs, created_at__gte=start, created_at__lt=end))
    statuses = dict(
        answers.filter(status__in=QUESTIONS).values_list("status").annotate(Count("pk")).order_by()
    )
    misses = Miss.objects.filter(answer__in=answers, gap__state=Gap.State.OPEN).values("gap")
    gaps = misses.annotate(times=Count("pk"), wording=Min("question")).order_by("-times", "gap")
    new = AuditFinding.objects.open().filter(theirs, found_at__gte=start, found_at__lt=end, gap=None)
    context = {
        "name": name,
        "first": start.date(),
        "last": end.date() - timedelta(days=1),
        "questions": sum(statuses.values()),
        "answered": statuses.get(Status.ANSWERED, 0),
        "waiting": Handoff.objects.filter(theirs, state=Handoff.State.WAITING).count(),
        "gaps": gaps[:MOST_GAPS],
        "new": new.count(),
        "findings": [(each.get_kind_display(), in_one_line(each)) for each in worded(new[:MOST_FINDINGS])],
        "link": mail.link(reverse("analytics_audit", query={"office": office.pk} if office else None)),
    }
    return render_to_string("analytics/weekly.txt", context)
