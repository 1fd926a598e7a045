"""What feeds send."""

import json
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

from django.utils import timezone

from .site import Answer


def calendar(**days_ahead):
    events = "".join(
        f"BEGIN:VEVENT\r\nUID:{title}\r\nSUMMARY:{title}\r\n"
        f"DTSTART:{timezone.now() + timedelta(days):%Y%m%d}T200000Z\r\nEND:VEVENT\r\n"
        for title, days in days_ahead.items()
    )
    return Answer(f"BEGIN:VCALENDAR\r\nVERSION:2.0\r\n{events}END:VCALENDAR\r\n", type="text/calendar")


def as_json(body, **options):
    return Answer(json.dumps(body), type="application/json", **options)


def buildings(**latitudes):
    return [{"label": name, "at": {"y": latitude, "x": -117.8}} for name, latitude in latitudes.items()]


MAPPING = "name = label\nlatitude = at.y\nlongitude = at.x"


def parameter(hit, name, default):
    return int(parse_qs(urlsplit(hit.path).query).get(name, [default])[0])


def linked_pages(records):
    """Two records a page, each page linking to the next."""

    def answer(hit):
        start = parameter(hit, "from", 0)
        following = f"?from={start + 2}" if records[start + 2 :] else None
        return as_json({"count": len(records), "next": following, "results": records[start : start + 2]})

    return answer
