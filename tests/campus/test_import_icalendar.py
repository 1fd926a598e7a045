from datetime import date
from zoneinfo import ZoneInfo

import pytest
from django.core.management import CommandError

from campus.models import AcademicDate, Event

WEEKLY = (
    "UID:a SUMMARY:Club DTSTART;TZID=America/New_York:20300305T180000 DURATION:PT1H RRULE:FREQ=WEEKLY;COUNT=4"
)


def calendar(*events, header=""):
    """Each event is its lines, separated by spaces."""
    words = [
        "BEGIN:VCALENDAR",
        header,
        *(f"BEGIN:VEVENT {event} END:VEVENT" for event in events),
        "END:VCALENDAR",
    ]
    return "\r\n".join(" ".join(words).split()).replace("~", " ")


@pytest.fixture
def load(import_file):
    return lambda *events, kind="events", **more: import_file(kind, calendar(*events, **more), name="c.ics")


def starts(**filters):
    events = Event.objects.filter(**filters).order_by("start")
    return [f"{event.start.astimezone(ZoneInfo('America/New_York')):%m-%d %H:%M}" for event in events]


def test_a_series_keeps_its_local_hour_when_the_clocks_change_and_skips_its_exceptions(load):
    load(f"{WEEKLY} EXDATE:20300319T220000Z")
    assert starts() == ["03-05 18:00", "03-12 18:00", "03-26 18:00"]


def test_a_series_in_utc_follows_the_zone_that_its_calendar_names(load):
    series = "UID:a SUMMARY:Club DTSTART:20300305T230000Z RRULE:FREQ=WEEKLY;UNTIL=20300312T220000Z"
    load(series, header="X-WR-TIMEZONE:America/New_York")
    assert starts() == ["03-05 18:00", "03-12 18:00"]


def test_one_occurrence_can_be_moved_and_another_cancelled(load):
    load(WEEKLY)
    moved = "UID:a RECURRENCE-ID:20300312T220000Z DTSTART;TZID=America/Chicago:20300313T090000"
    output = load(WEEKLY, moved, "UID:a RECURRENCE-ID:20300319T220000Z STATUS:CANCELLED")
    assert "0 added, 2 changed, 2 unchanged, 0 removed" in output
    assert starts(title="Club", cancelled=False) == ["03-05 18:00", "03-13 10:00", "03-26 18:00"]
    assert starts(cancelled=True) == ["03-19 18:00"]


def test_only_the_latest_version_of_an_event_is_kept(load):
    load(*(f"UID:a SUMMARY:Talk SEQUENCE:{n} DTSTART:2030010{n}T100000" for n in (2, 1)))
    assert starts() == ["01-02 10:00"]


def test_an_endless_series_stops_after_the_next_year(load):
    load("UID:a SUMMARY:Founders DTSTART;VALUE=DATE:21500401 RRULE:FREQ=YEARLY")
    assert starts(all_day=True) == ["04-01 00:00", "04-01 00:00"]


@pytest.mark.parametrize(("without_length", "last_day"), [(0, 12), (1, 12), (3, 13)])
def test_an_end_date_is_the_day_after_unless_the_file_has_another_habit(load, without_length, last_day):
    load(
        *(
            f"SUMMARY:Day~{n} DTSTART;VALUE=DATE:20301001 DTEND;VALUE=DATE:20301001"
            for n in range(without_length)
        ),
        "SUMMARY:Exams DTSTART;VALUE=DATE:20301209 DTEND;VALUE=DATE:20301213 CATEGORIES:Grades,Fall~2030",
        kind="calendar",
    )
    assert AcademicDate.objects.values_list("term", "end").get(name="Exams") == (
        "Fall 2030",
        date(2030, 12, last_day),
    )
    assert AcademicDate.objects.filter(end=None).count() == without_length


@pytest.mark.parametrize("hour", [22, 23])
def test_a_series_in_utc_keeps_its_exceptions_after_the_clocks_change(load, hour):
    load(
        f"UID:a SUMMARY:Club DTSTART:20300305T230000Z RRULE:FREQ=WEEKLY;COUNT=4 EXDATE:20300312T{hour}0000Z",
        f"UID:a RECURRENCE-ID:20300319T{hour}0000Z DTSTART:20300320T160000Z",
        header="X-WR-TIMEZONE:America/New_York",
    )
    assert starts() == ["03-05 18:00", "03-20 12:00", "03-26 18:00"]


def test_a_change_can_reach_all_later_occurrences(load):
    load(
        WEEKLY,
        "UID:a RECURRENCE-ID;RANGE=THISANDFUTURE:20300319T220000Z DTSTART:20300319T230000Z LOCATION:Gym",
    )
    assert starts(location="Gym", title="Club") == ["03-19 19:00", "03-26 19:00"]
    assert len(starts()) == 4


def test_a_series_of_whole_days_or_with_a_last_day_runs_to_its_end(load):
    load(
        "UID:a SUMMARY:Gig DTSTART:20300305T210000 RRULE:FREQ=DAILY;UNTIL=20300306",
        "UID:b SUMMARY:Fair DTSTART;VALUE=DATE:20300401 RRULE:FREQ=DAILY;UNTIL=20300403 "
        "EXDATE;VALUE=DATE:20300402",
    )
    assert starts(title="Gig") == ["03-05 21:00", "03-06 21:00"]
    assert starts(title="Fair") == ["04-01 00:00", "04-03 00:00"]


def test_a_deadline_that_is_cancelled_goes(load):
    census, drop = (f"UID:{name} SUMMARY:{name} DTSTART;VALUE=DATE:20301001" for name in ("Census", "Drop"))
    load(census, drop, kind="calendar")
    assert "is cancelled and was skipped" in load(census, f"{drop} STATUS:CANCELLED", kind="calendar")
    assert AcademicDate.objects.get().name == "Census"


@pytest.mark.parametrize("marked", ["PRIVATE", "confidential", "X-STAFF"])
def test_an_event_that_is_not_public_goes_with_its_moved_occurrences(load, import_file, marked):
    moved = "UID:a RECURRENCE-ID:20300312T220000Z DTSTART:20300313T220000Z"
    load(f"{WEEKLY} CLASS:PUBLIC", moved)
    assert len(starts()) == 4
    load(WEEKLY, f"{moved} CLASS:{marked}")
    assert len(starts()) == 3
    import_file("events", calendar(f"{WEEKLY} CLASS:{marked}", moved), "--yes", name="c.ics")
    assert not Event.objects.exists()


@pytest.mark.parametrize(
    "bad",
    [
        "DTSTART:soon",
        "LOCATION:Hall",
        "DTSTART;TZID=Mars/Olympus:20300101T100000",
        "DTSTART:20300101T100000Z DTEND:20290101T100000Z",
        "DTSTART:20300101T100000Z RRULE:FREQ=SECONDLY",
        "DTSTART:20300101T100000Z RRULE:FREQ=DAILY;INTERVAL=0",
        f"DTSTART:20300101T100000Z RRULE:FREQ=DAILY;BYHOUR=1,2;BYMINUTE={','.join(map(str, range(60)))}",
    ],
)
def test_a_bad_event_is_listed_by_line_and_the_rest_import(load, bad):
    assert load(f"UID:b SUMMARY:Bad {bad}", WEEKLY).startswith("Line 2: ")
    assert len(starts()) == 4


@pytest.mark.parametrize("ending", ["\r", "  \n"])
def test_other_line_endings_are_read(import_file, ending):
    import_file("events", calendar(WEEKLY).replace("\r\n", ending), name="c.ics")
    assert len(starts()) == 4


def test_a_calendar_that_is_cut_short_changes_nothing(load, import_file):
    load(WEEKLY)
    with pytest.raises(CommandError, match="cut short"):
        import_file("events", calendar("SUMMARY:Talk DTSTART:20300101T100000Z")[:-13], name="c.ics")
    assert len(starts()) == 4


def test_a_line_folded_inside_a_character_keeps_the_file_s_accents(import_file):
    event = b"BEGIN:VEVENT\r\nDTSTART:20300901T100000\r\nSUMMARY:Caf\xc3\r\n \xa9 night\r\nEND:VEVENT\r\n"
    import_file("events", b"BEGIN:VCALENDAR\r\n" + event + b"END:VCALENDAR\r\n", name="events.ics")
    assert Event.objects.get().title == "Café night"
