"""An item of a `dates` card: how it reads in campus time, and its calendar file."""

import uuid
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import dateformat, timezone
from icalendar import Calendar, Event

DAY, TIME = "D, M j, Y", "g:i A"


@dataclass(frozen=True)
class DatedItem:
    title: str
    start: date
    end: date | None
    """For whole days, the last of them."""
    place: str
    text: str
    url: str

    @classmethod
    def of(cls, item: dict[str, Any], zone: ZoneInfo) -> "DatedItem":
        start, end = _moment(item["start"], zone), _moment(item["end"], zone) if item.get("end") else None
        place, text, url = (item.get(name) or "" for name in ("place", "text", "url"))
        return cls(item["title"], start, None if end == start else end, place, text, url)

    @property
    def when(self) -> str:
        in_full = f"{DAY}, {TIME}" if isinstance(self.start, datetime) else DAY
        start = dateformat.format(self.start, in_full)
        if not self.end:
            return start
        same_day = self.start.toordinal() == self.end.toordinal()
        return f"{start} – {dateformat.format(self.end, TIME if same_day else in_full)}"

    def as_ics(self) -> bytes:
        event = Event()
        # The same for the same date, so that adding it twice makes one entry.
        event.add("uid", str(uuid.uuid5(uuid.NAMESPACE_URL, f"{self.url} {self.title} {self.start}")))
        event.add("dtstamp", timezone.now())
        event.add("summary", self.title)
        if isinstance(self.start, datetime):
            event.add("dtstart", self.start.astimezone(UTC))
            if isinstance(self.end, datetime):
                event.add("dtend", self.end.astimezone(UTC))
        else:
            event.add("dtstart", self.start)
            event.add("dtend", (self.end or self.start) + timedelta(days=1))  # iCalendar's end is exclusive
        for name, value in ("location", self.place), ("description", f"{self.text}\n\n{self.url}".strip()):
            if value:
                event.add(name, value)
        calendar = Calendar(prodid="-//BroncoBot//EN", version="2.0")
        calendar.add_component(event)
        return calendar.to_ical()


def _moment(text: str, zone: ZoneInfo) -> date:
    if "T" not in text:
        return date.fromisoformat(text)
    moment = datetime.fromisoformat(text)
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
