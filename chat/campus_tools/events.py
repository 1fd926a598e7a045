"""Events, by time and topic."""

from datetime import datetime, timedelta, tzinfo

from django.db.models import Q
from pydantic import Field, field_validator

from campus.models import Event, Profile
from chat.rendering import escape
from chat.tools import ToolArguments

from .findings import Finding, Json, Statement, campus_tool, cite, found, stated
from .indexes import Facts, Index
from .matching import stems
from .periods import find_period
from .wording import brief, clock, counted, day, days

MOST_TOLD, MOST_SHOWN = 6, 12
LATELY = timedelta(days=30)
LONG_RUNNING = timedelta(days=7)


class Arguments(ToolArguments):
    when: str = Field(
        "",
        description="Such as `tonight`, `this weekend`, `next Friday`, `March`, `2027-03-01` or "
        "`2027-03-01 to 2027-03-07`. Empty: from now on.",
    )
    topic: str = Field("", description="Words of the title, category, place or description.")

    @field_validator("when")
    @classmethod
    def _readable(cls, when: str) -> str:
        if when and not find_period(when, Profile.current().now()):
            raise ValueError("give a day such as `tomorrow` or `2027-03-01`, a weekend, a week or a month")
        return when


class Listings(Index):
    model = Event

    def __init__(self) -> None:
        rows = Event.objects.live().values_list("pk", "title", "categories", "location", "description")
        self._stems: dict[tuple[str, ...], tuple[frozenset[str], frozenset[str], list[int]]] = {}
        for pk, title, categories, *rest in rows:
            texts = (" ".join([title, *categories]), *rest)  # a series repeats them
            if texts not in self._stems:
                self._stems[texts] = stems(texts[0]), stems(*texts), []
            self._stems[texts][2].append(pk)
        self.is_empty = not self._stems

    def about(self, topic: str) -> list[list[int]]:
        """The events that have every word in their title or category, and those that have them anywhere."""
        asked = stems(topic)
        matches = [
            (asked <= title, ids) for title, anywhere, ids in self._stems.values() if asked <= anywhere
        ]
        return [
            [pk for titled, ids in matches if titled for pk in ids],
            [pk for _, ids in matches for pk in ids],
        ]


def _when(event: Event, zone: tzinfo) -> str:
    start, end = event.start.astimezone(zone), (event.end or event.start).astimezone(zone)
    if event.all_day:
        return days(start.date(), max(start, end - timedelta(1)).date())
    until = clock(end.time()) if end.date() == start.date() else f"{day(end)}, {clock(end.time())}"
    return f"{day(start)}, {clock(start.time())}" + (f" to {until}" if end > start else "")


def _title(event: Event) -> str:
    return f"Cancelled: {event.title}" if event.cancelled else event.title


def _item(event: Event, zone: tzinfo) -> Json:
    start, end = event.start.astimezone(zone), (event.end or event.start).astimezone(zone)
    times = {"start": start, "end": end} if end > start else {"start": start}
    dates = {"start": start.date(), "end": max(start, end - timedelta(1)).date()}
    about = {"place": event.location, "text": brief(event.description, 160), "url": event.link}
    return {"title": event.title} | (dates if event.all_day else times) | about


def _during(start: datetime, end: datetime | None, topic: str) -> list[tuple[int, str, bool]]:
    """Each event's id and group, and whether it runs for weeks, in order of time."""
    rows = Event.objects.live().filter(Q(start__gte=start) | Q(end__gt=start)).order_by("start", "pk")
    rows = rows.filter(start__lt=end) if end else rows
    for narrowed in (
        [rows.filter(pk__in=ids) for ids in Facts()[Listings].about(topic)] if stems(topic) else [rows]
    ):
        if matches := list(narrowed.values_list("pk", "group", "start", "end")):
            return [
                (pk, group, (ends or starts) - starts > LONG_RUNNING) for pk, group, starts, ends in matches
            ]
    return []


def _find(arguments: Arguments) -> Finding | None:
    profile = Profile.current()
    now = profile.now()
    period = find_period(arguments.when, now)
    start, end = (period.start, period.end) if period else (now, None)
    matches = _during(max(start, now) if not end or end > now else start, end, arguments.topic)
    over = not matches and not period and bool(stems(arguments.topic))
    if over:
        matches = _during(now - LATELY, now, arguments.topic)[-1:]
    if not matches:
        return None
    # An exhibition that runs all term would otherwise head every list.
    first = [pk for pk, _, _ in sorted(matches, key=lambda match: match[2])[:MOST_SHOWN]]
    events = Event.objects.live().filter(pk__in=first).merged()
    events.sort(key=lambda event: min(first.index(row.pk) for row in event.rows if row.pk in first))
    count = len({group for _, group, _ in matches})
    when = f"for {days(start.date(), (end - timedelta(seconds=1)).date())}" if end else "from now on"
    opening = f"The calendar lists {counted(count, 'matching event' if arguments.topic else 'event')} {when}"
    opening = "The calendar lists none from now on. The last was" if over else opening
    statements = [Statement(opening + (". The first:" if count > MOST_TOLD else ":"))]
    data = []
    for event in events:
        details = ", ".join(filter(None, [_when(event, profile.zone), event.location]))
        source = cite(event, f"{_title(event)}: {details}\n{brief(event.description, 500)}", event.title)
        statements.append(Statement(f"- **{escape(_title(event))}**: {escape(details)}", [source]))
        data.append(stated(event, "title", "location", "cancelled") | {"when": _when(event, profile.zone)})
    items = [_item(event, profile.zone) for event in events if not (event.cancelled or over)]
    cards = [{"type": "dates", "title": "Events", "items": items}] if items else []
    return found({"count": count, "events": data}, statements[: MOST_TOLD + 1], cards, sure=not over)


FIND = campus_tool(
    "find_events",
    "Campus events by time and topic, in the campus's time zone. Cancelled ones are marked.",
    Arguments,
    _find,
    model=Event,
    activity="Checking the events calendar",
    search_for="events",
)
