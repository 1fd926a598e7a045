"""When a scraper runs next, in the campus's time zone."""

from datetime import datetime

from cronsim import CronSim, CronSimError
from django.core.exceptions import ValidationError
from django.db import models

from campus.models import Profile


class Schedule(models.TextChoices):
    MANUAL = "manual", "Only when asked"
    DAILY = "daily"
    WEEKLY = "weekly"
    MONTHLY = "monthly"
    QUARTERLY = "quarterly"
    SEMESTER = "semester", "Each semester"
    CRON = "cron", "Cron expression"


EXPRESSIONS: dict[str, str] = {
    Schedule.DAILY: "0 3 * * *",
    Schedule.WEEKLY: "0 3 * * SUN",
    Schedule.MONTHLY: "0 3 1 * *",
    Schedule.QUARTERLY: "0 3 1 JAN,APR,JUL,OCT *",
    Schedule.SEMESTER: "0 3 5 JAN,MAY,AUG *",
}


def next_time(schedule: str, cron: str) -> datetime | None:
    if schedule == Schedule.MANUAL:
        return None
    return next(CronSim(EXPRESSIONS.get(schedule, cron), Profile.current().now()), None)


def validate_cron(expression: str) -> None:
    try:
        next_time(Schedule.CRON, expression)
    except (CronSimError, ValueError) as error:
        raise ValidationError(
            f"{error}. Write minute, hour, day, month and weekday, such as 30 6 * * MON-FRI."
        ) from error
