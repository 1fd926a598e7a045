"""The preset belongs to Cal Poly Pomona."""

import pytest

from broncobot.bootstrap import install_presets
from campus import presets
from campus.models import Profile
from chat.safety import contacts
from corpus.models import Document
from scraper.models import Scraper


def in_use():
    phones = [contact.phone for contact in contacts.current()]
    return phones, Document.objects.live().count(), Scraper.objects.count(), Profile.current().whom_to_ask


def rename(name):
    profile = Profile.current()
    profile.name = name
    profile.save()


def test_another_campus_gets_nothing_of_pomonas_and_undoing_it_loses_nothing(db, admin_client):
    install_presets()
    Scraper.objects.create(name="Ours", start_urls="https://www.otter.edu/")
    before = in_use()
    assert len(before[0]) == 5 and before[1] >= 20 and before[2] == 6

    rename("Otter College")
    assert in_use() == (["911", "988"], 0, 1, "") and not Scraper.objects.get().paused
    assert "No campus emergency contact" in admin_client.get("/admin/").text
    rename("Cal Poly Pomona")
    assert in_use() == before

    Profile.objects.update(name="Otter College")  # as a database that was rebranded earlier holds it
    install_presets()
    assert in_use() == (["911", "988"], 0, 1, "")


@pytest.mark.parametrize(
    ("name", "website", "applies"),
    [
        ("California State Polytechnic University, Pomona", "https://cpp.edu", True),
        ("CPP", "", True),
        ("Cal Poly Humboldt", "https://www.cpp.edu/", False),
        ("Pomona College", "", False),
        ("Cal Poly Pomona", "https://www.notcpp.edu/", False),
    ],
)
def test_the_name_and_the_website_say_whose_profile_it_is(name, website, applies):
    assert presets.applies_to(Profile(name=name, website=website)) == applies
