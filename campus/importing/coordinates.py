"""Reading coordinates, and catching a latitude and longitude that have changed places."""

import re
from datetime import datetime
from statistics import median
from zoneinfo import ZoneInfo

Point = tuple[float, float]
DEGREES = re.compile(r"(?i)([-+]?\d+(?:[.,]\d+)?(?:e[-+]?\d{1,2})?) ?°? ?([NSEW])?")
INHABITED = (-60, 75)
SAME_CAMPUS = 1
SAME_ZONE = 25


def point_of(latitude: str, longitude: str) -> Point | None:
    if not latitude and not longitude:
        return None
    point = (_degrees(latitude), _degrees(longitude))
    if not _is_possible(point) and not _is_possible(_swapped(point)):
        raise ValueError(f"{latitude[:30]}, {longitude[:30]} is not a latitude and longitude in degrees.")
    return point if any(point) else None


def straightened(points: list[Point], zone: ZoneInfo) -> list[Point]:
    """Swap the points that are only possible swapped, or only then lie on the campus."""
    possible = [point if _is_possible(point) else _swapped(point) for point in points]
    if not possible:
        return []
    centre = (median(point[0] for point in possible), median(point[1] for point in possible))
    offset = zone.utcoffset(datetime(2020, 1, 1, tzinfo=zone))
    if offset is not None and zone.key != "UTC" and _is_possible(_swapped(centre)):
        meridian = offset.total_seconds() / 240
        if abs(centre[0] - meridian) < SAME_ZONE < abs(centre[1] - meridian):
            centre = _swapped(centre)
    return [
        _swapped(point) if _apart(_swapped(point), centre) < SAME_CAMPUS < _apart(point, centre) else point
        for point in possible
    ]


def _degrees(text: str) -> float:
    if not (parts := DEGREES.fullmatch(text.replace("−", "-"))):
        raise ValueError(f"“{text[:60]}” is not a coordinate." if text else "It has only one coordinate.")
    degrees = float(parts[1].replace(",", "."))
    return -abs(degrees) if (parts[2] or "").upper() in ("S", "W") else degrees


def _is_possible(point: Point) -> bool:
    return INHABITED[0] < point[0] < INHABITED[1] and abs(point[1]) <= 180


def _swapped(point: Point) -> Point:
    return point[1], point[0]


def _apart(one: Point, other: Point) -> float:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))
