"""Cal Poly Pomona's profile, installed on the first start."""

import re
from urllib.parse import urlsplit

from .models import Profile

NAME = "Cal Poly Pomona"
KNOWN_AS = re.compile(r"poly.*pomona|\bcpp\b", re.I)
DOMAIN = "cpp.edu"
# What would mislead another campus's students.
OWN_WORDS = {
    "other_names": "CPP, Cal Poly",
    "greeting": "Hi, Bronco! Ask me about classes, deadlines, money, housing or anything else on campus.",
    "website": "https://www.cpp.edu/",
    "whom_to_ask": "the Bronco Advising Center, bac@cpp.edu",
}


def install() -> None:
    look = {"primary_colour": "#005030", "accent_colour": "#ffb81c"}
    Profile(pk=1, name=NAME, time_zone="America/Los_Angeles", **look, **OWN_WORDS).save()


def applies_to(profile: Profile) -> bool:
    """Whether this is still the campus that every app's preset was written for."""
    return bool(KNOWN_AS.search(profile.name)) and (not profile.website or is_its_address(profile.website))


def is_its_address(url: str) -> bool:
    return f".{urlsplit(url).hostname}".endswith(f".{DOMAIN}")


def withdraw() -> None:
    for field, value in OWN_WORDS.items():
        Profile.objects.filter(**{field: value}).update(**{field: getattr(Profile(), field)})


def bring_back() -> None:
    for field, value in OWN_WORDS.items():
        Profile.objects.filter(**{field: getattr(Profile(), field)}).update(**{field: value})
