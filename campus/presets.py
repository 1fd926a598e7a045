"""Cal Poly Pomona's profile, installed on the first start."""

from .models import Profile


def install() -> None:
    Profile(
        pk=1,
        name="Cal Poly Pomona",
        other_names="CPP, Cal Poly",
        greeting="Hi, Bronco! Ask me about classes, deadlines, money, housing or anything else on campus.",
        website="https://www.cpp.edu/",
        whom_to_ask="the Bronco Advising Center, bac@cpp.edu",
        time_zone="America/Los_Angeles",
        primary_colour="#005030",
        accent_colour="#ffb81c",
    ).save()
