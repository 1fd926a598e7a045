"""Buildings and other places, by name, number or alias."""

from typing import Literal
from urllib.parse import urlencode

from django.utils.translation import gettext_noop
from pydantic import Field

from campus.models import Place
from corpus.markup import escape

from .base import LookUp, ToolArguments
from .findings import Finding, Json, Statement, cite, found, labelled, record_card, stated
from .indexes import Facts, Index
from .matching import initials, respellings, words
from .wording import brief, sentence

GENERIC = {"the", "building", "bldg", "hall", "number", "no", "of", "and", "for"}
MOST_SHOWN = 4


class Arguments(ToolArguments):
    name: str = Field(min_length=1, max_length=200, description="A name, a building number or a nickname.")
    detail: Literal["all", "hours"] = "all"


def _key(name: str) -> frozenset[str]:
    return frozenset(word.lstrip("0") or word for word in words(name) if word not in GENERIC)


class Places(Index):
    model = Place

    def __init__(self) -> None:
        places = Place.objects.live().order_by("name").merged()
        self._whole: dict[frozenset[str], list[Place]] = {}
        self._short: dict[str, list[Place]] = {}  # initials, and names typed without their spaces
        self._phrases: set[str] = set()
        for place in places:
            names = {name for row in place.rows for name in (row.name, *row.aliases)}
            self._phrases |= {" ".join(words(name)) for name in names}
            for key in filter(None, map(_key, [*names, place.number])):
                self._whole.setdefault(key, []).append(place)
            joined = ("".join(word for word in words(name) if word not in GENERIC) for name in names)
            for short in (initials(place.name), *joined):
                if len(short) > 2:
                    self._short.setdefault(short, []).append(place)
        self._words = {word for key in self._whole for word in key}
        self._having: dict[str, set[frozenset[str]]] = {}  # by each word, whole or clipped as in "gym"
        for key in self._whole:
            for word in key:
                for clipped in {word, *(word[:n] for n in range(3, len(word)) if word.isalpha())}:
                    self._having.setdefault(clipped, set()).add(key)

    def names_in(self, text: str) -> list[str]:
        """The whole names, of two words or more, that the text has."""
        said = f" {' '.join(words(text))} "
        return sorted(phrase for phrase in self._phrases if " " in phrase and f" {phrase} " in said)

    def named(self, name: str) -> tuple[list[Place], bool]:
        """The places with this whole name, or else with these words in it, and whether it was whole."""
        said = _key(name)
        asked = frozenset(next(iter(respellings(word, self._words)), word) for word in said)
        whole = self._whole.get(asked) or (self._short.get(min(said), []) if len(said) == 1 else [])
        keys = set.intersection(*(self._having.get(word, set()) for word in asked)) if asked else set()
        part = sorted((place for key in keys for place in self._whole[key]), key=str)
        return list({place.pk: place for place in whole or part}.values()), bool(whole)


def map_link(place: Place) -> str:
    if place.latitude is not None and place.longitude is not None:
        lat, lon = f"{place.latitude:.6f}", f"{place.longitude:.6f}"
        return f"https://www.openstreetmap.org/?mlat={lat}&mlon={lon}#map=18/{lat}/{lon}"
    return place.address and f"https://www.openstreetmap.org/search?{urlencode({'query': place.address})}"


def _statement(place: Place) -> Statement:
    fields = stated(place, "number", "address", "hours", "description")
    link = f"[Open in a map](<{map_link(place)}>)" if map_link(place) else ""
    parts = [f"**{escape(place.name)}**" + (f" (building {escape(place.number)})" if place.number else "")]
    parts[0] += f" is at {sentence(place.address)}" if place.address not in ("", place.name) else "."
    parts += [f"Hours: {sentence(place.hours)}"] if place.hours else []
    parts += [sentence(brief(place.description, 200))] if place.description and not place.address else []
    source = cite(place, f"{place.name}\n{labelled(fields)}\n{link}".strip(), place.name)
    return Statement(" ".join(filter(None, [*parts, link])), [source])


def _card(place: Place) -> Json:
    card = record_card("Place", place.name, stated(place, "number", "address", "hours"), place.url)
    card["links"] += [{"label": "Open in a map", "url": map_link(place)}] if map_link(place) else []
    return card | {"subtitle": place.category, "text": brief(place.description, 300)}


def _find(arguments: Arguments) -> Finding | None:
    places, _ = Facts()[Places].named(arguments.name)
    if arguments.detail == "hours":
        places = [place for place in places if place.hours]
    places = [place for place in places if map_link(place) or stated(place, "number", "hours", "description")]
    if not places:
        return None
    shown = places[:MOST_SHOWN]
    fields = ("name", "number", "aliases", "address", "hours", "latitude", "longitude")
    data = [stated(place, *fields) | {"map": map_link(place)} for place in shown]
    return found({"count": len(places), "places": data}, list(map(_statement, shown)), map(_card, shown))


FIND = LookUp(
    "find_place",
    "A building or other place on campus: its number, address, hours and a map link.",
    Arguments,
    _find,
    model=Place,
    activity=gettext_noop("Finding the place"),
    search_for="location",
)
