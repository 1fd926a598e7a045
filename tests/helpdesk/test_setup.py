from broncobot.bootstrap import install_presets
from campus.models import Profile
from chat.safety import contacts
from scraper.models import Run, Scraper

STEP = "/admin/broncobot/setupstep/{}/".format


def test_the_home_page_leads_through_each_step_and_then_stops(admin_client, monkeypatch):
    monkeypatch.setattr("corpus.presets.install", lambda: None)  # the starter pages only cost time here
    install_presets()

    def send(step, do="save", **fields):
        return admin_client.post(STEP(step), {"do": do, **fields})

    assert "Set up your campus" in admin_client.get("/admin/").text
    campus = {"name": "Example State", "website": "www.example.edu", "time_zone": "America/Chicago"}
    look = {"assistant_name": "Sparky", "primary_colour": "#001e62", "accent_colour": "#d50032"}
    assert send("campus", **campus).status_code == 200
    assert send("campus", **campus, **look).url == STEP("emergency")
    assert "Bronco" not in Profile.current().greeting and contacts.are_only_national()

    send("emergency", name="Campus police", phone="555-010-5555")
    assert not contacts.are_only_national()
    assert send("emergency", "continue").url == STEP("crawl")

    for _ in range(2):
        send("crawl", url="www.example.edu", subdomains="on", pages=50)
    scope = Scraper.objects.get().scope
    assert [bool(scope.objection(f"https://{host}/a")) for host in ("aid.example.edu", "example.org")] == [
        False,
        True,
    ]
    assert Run.objects.count() == 1 and "data-busy" in admin_client.get(STEP("crawl")).text

    for step in ("crawl", "offices", "book"):
        assert admin_client.get(STEP(step)).status_code == 200
        send(step, "continue")
    assert send("widget", widget_origins="https://www.example.edu").url == "/admin/"
    assert Profile.current().widget_origins == "https://www.example.edu"
    assert "Set up your campus" not in admin_client.get("/admin/").text
