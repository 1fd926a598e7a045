from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Sum
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone

from campus.models import Profile
from corpus.attention import Attention

from . import limits
from .book.review import held
from .models import DailyUsage, TurnedAway
from .safety import contacts

WHY = {
    TurnedAway.Limit.VISITOR: "A visitor asked more than {rate}. BRONCOBOT_RATE_LIMIT sets that.",
    TurnedAway.Limit.ADDRESS: "One address asked more than {visitors} visitors may. If every student comes "
    "through a proxy, list it in BRONCOBOT_TRUSTED_PROXIES. Otherwise raise BRONCOBOT_RATE_LIMIT.",
    TurnedAway.Limit.NO_KEY: "A program asked more than {rate} from one address. If it serves many students, "
    "have it send an X-Visitor key for each.",
    TurnedAway.Limit.LOAD: "The server was too busy. Add a web server, or raise BRONCOBOT_MAX_BACKLOG.",
}


def needed(request: HttpRequest) -> list[Attention]:
    return [*_held_answers(request), *_turned_away(), *_no_campus_contact(request), *_failing_model(request)]


def _failing_model(request: HttpRequest) -> list[Attention]:
    if not request.user.has_perm("chat.view_dailyusage"):
        return []
    today = DailyUsage.objects.filter(day=Profile.current().now().date()).exclude(last_error="")
    headline = "The language model failed today, and answers were quoted instead"
    return [
        Attention(headline, usage.last_error, reverse("admin:chat_dailyusage_changelist")) for usage in today
    ]


def _held_answers(request: Any) -> list[Attention]:
    answers = [answer for answer in held() if request.reach.has_kind(answer.office)]
    if not (answers and request.user.has_perm("chat.view_curatedanswer")):
        return []
    headline = f"{len(answers)} approved answer{pluralize(answers, ' is,s are')} held until reviewed"
    link = reverse("admin:chat_curatedanswer_changelist", query={"state": "review"})
    return [Attention(headline, f"“{answers[0]}” {answers[0].problem}", link)]


def _turned_away() -> list[Attention]:
    lately = TurnedAway.objects.filter(hour__gt=timezone.now() - timedelta(days=1))
    return [
        Attention(
            f"{count:,} question{pluralize(count, ' was,s were')} turned away in the last 24 hours",
            WHY[limit].format(
                rate=settings.BRONCOBOT_RATE_LIMIT, visitors=limits.VISITORS_AN_ADDRESS["chat"]
            ),
        )
        for limit, count in lately.values_list("limit").annotate(Sum("questions")).order_by("limit")
    ]


def _no_campus_contact(request: HttpRequest) -> list[Attention]:
    if not request.user.has_perm("chat.add_emergencycontact") or not contacts.are_only_national():
        return []
    detail = "Students in an emergency are given only 911 and 988. Add your campus police and counseling."
    return [
        Attention("No campus emergency contact", detail, reverse("admin:chat_emergencycontact_add"), "Add")
    ]
