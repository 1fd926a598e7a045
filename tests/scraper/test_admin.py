import re
from html import unescape

import pytest
from django.contrib.admin.models import LogEntry
from django.urls import reverse

from corpus.models import Document
from scraper import presets
from scraper.models import Address, Run, Scraper

from .conftest import live, run_here
from .site import Answer, html, pdf, redirect

FORM = {"name": "Site", "kind": "site", "schedule": "weekly", "page_budget": 50, "delay": 0, "paging": "link"}


def url(name, *args):
    return reverse(f"admin:scraper_{name}", args=args)


def test_the_dashboard_shows_each_status_and_what_a_scraper_holds(scraper, site, admin_client):
    presets.install()
    site.fill(2)
    run_here(scraper)
    run_here(Scraper.objects.create(name="Broken", start_urls=f"{site.url}/missing"))
    page = admin_client.get(url("scraper_changelist")).text
    rows = page.split("<tbody")[1:] if page.count("<tbody") > 1 else page.split("<tr")

    def row(name):
        return next(row for row in rows if f">{name}<" in row)

    assert all(part in row("Site") for part in ("active", "Finished", "3 pages", "3 chunks"))
    assert "failing" in row("Broken")
    assert "paused" in row("Course catalog")
    assert "needs credentials" in row("BroncoDirect schedule")


def test_each_count_on_a_run_leads_to_its_urls(scraper, site, admin_client):
    site["/"] = html("Home", links=["/gone"])
    page = admin_client.get(url("run_change", run_here(scraper).pk)).text
    [link] = re.findall(r'href="([^"]+)">Not found: 1<', page)
    listed = admin_client.get(unescape(link)).context["cl"].result_list
    assert [address.url for address in listed] == [f"{site.url}/gone"]


def test_a_credential_is_kept_but_never_shown_and_does_not_follow_a_new_host(
    db, site, other_site, admin_client
):
    form = FORM | {"start_urls": site.url, "credential_scheme": "bearer"}
    admin_client.post(url("scraper_add"), form | {"secret": "s3cret"})
    change = url("scraper_change", Scraper.objects.get().pk)
    admin_client.post(change, form | {"secret": "", "delay": 1})
    assert Scraper.objects.get(delay=1).credential.secret == "s3cret"
    assert "s3cret" not in str([admin_client.get(change).text, list(Scraper.objects.values())])

    admin_client.post(change, form | {"start_urls": f"{other_site.url}\n{site.url}"})
    assert Scraper.objects.get().credential.sign(other_site.url)[1] == {}
    admin_client.post(change, form | {"start_urls": other_site.url})
    assert "needs credentials" in admin_client.post(url("run", Scraper.objects.get().pk), follow=True).text
    assert not Run.objects.exists()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"start_urls": ""}, "start URL or a sitemap"),
        ({"start_urls": "file:///notes.txt"}, "not a web address"),
        ({"start_urls": "two words"}, "not a web address"),
        ({"start_urls": "https://me:pw@www.example.edu"}, "Leave the user name"),
        ({"selector": "div[["}, "not a CSS selector"),
        ({"schedule": "cron"}, "Give the expression"),
        ({"schedule": "cron", "cron": "61 * * * *"}, "Write minute, hour"),
        ({"kind": "ical", "fills": "people"}, "fills events or academic dates"),
        ({"kind": "json", "fills": "places", "mapping": "colour = c"}, "cannot be mapped"),
        ({"credential_scheme": "header", "secret": "x"}, "Give the user name, header"),
        ({"credential_scheme": "bearer", "secret": "a\r\nb"}, "cannot be sent"),
        ({"name": "a\0b"}, "Null characters"),
    ],
)
def test_bad_settings_are_refused_with_the_cause(db, site, admin_client, fields, message):
    assert message in admin_client.post(url("scraper_add"), FORM | {"start_urls": site.url} | fields).text
    assert not Scraper.objects.exists()


def test_a_new_selector_applies_to_pages_that_have_not_changed(scraper, site, admin_client):
    site["/"] = html("Home", 'Chatter.</p><p id="facts">Facts.')
    run_here(scraper)
    admin_client.post(
        url("scraper_change", scraper.pk), FORM | {"start_urls": site.url, "selector": "#facts"}
    )
    run_here(scraper)
    assert Document.objects.get().text == "Facts."


def test_pausing_cancels_the_run_and_stops_all_fetching_until_it_is_turned_on(scraper, site, admin_client):
    admin_client.post(url("run", scraper.pk))
    admin_client.post(url("pause", scraper.pk))
    for command in ("run", "preview"):
        assert "Turn it on first" in admin_client.post(url(command, scraper.pk), follow=True).text
    assert (Run.objects.get().status, Scraper.objects.get().next_run_at, site.hits) == ("cancelled", None, [])

    admin_client.post(url("resume", scraper.pk))
    assert Scraper.objects.get().next_run_at
    assert LogEntry.objects.count() == 3


def test_a_preview_shows_the_text_and_which_links_are_followed(scraper, site, admin_client):
    site["/"] = html("Home", "Welcome &lt;script&gt;.", links=["/a", "/logo.png"])
    page = admin_client.post(url("preview", scraper.pk)).text
    assert all(part in page for part in ("Welcome", "Followed.", "not .png files"))
    assert not Document.objects.exists()


def test_add_by_url_stores_a_page_or_a_pdf_and_records_who_did(db, site, admin_client):
    site.update(
        {"/old": redirect("/cas/"), "/cas/": html("Shuttle", "The shuttle leaves every ten minutes.")}
    )
    site["/form"] = Answer(pdf("Return this form to the registrar."), type="application/octet-stream")
    for path in ("/old", "/form"):
        assert (
            "Searchable now" in admin_client.post(url("add_url"), {"url": site.url + path}, follow=True).text
        )
    assert live(site) == {"/cas/", "/form"}
    assert LogEntry.objects.count() == 2


def test_add_by_url_says_why_it_added_nothing(db, site, other_site, admin_client):
    site.update({"/robots.txt": "User-agent: *\nDisallow: /staff", "/in": redirect(other_site.url)})
    for path, why in {"/gone": "404", "/staff": "robots.txt", "/in": "BRONCOBOT_PRIVATE_HOSTS"}.items():
        assert why in admin_client.post(url("add_url"), {"url": site.url + path}).text
    assert (live(site), other_site.hits) == (set(), [])


def test_preview_and_run_use_what_is_in_the_form(scraper, site, admin_client):
    site.update({"/new": html("Newer", links=["/staff"]), "/robots.txt": "User-agent: *\nDisallow: /staff"})
    form = FORM | {"start_urls": f"{site.url}/new", "selector": "#absent"}
    page = admin_client.post(url("preview", scraper.pk), form).text
    assert all(part in page for part in ("Newer", "not saved yet", "matches nothing", "robots.txt forbids"))
    assert (
        "not a CSS selector" in admin_client.post(url("preview", scraper.pk), form | {"selector": "[["}).text
    )
    assert Scraper.objects.get().selector == ""
    admin_client.post(url("scraper_change", scraper.pk), form | {"_run": ""})
    assert Run.objects.get().scraper.starts == [f"{site.url}/new"]


def test_add_by_url_asks_before_a_stored_page_loses_most_of_its_text(db, site, admin_client):
    for text, said in [
        ("Kayaks for hire. " * 20, "added"),
        ("Canoes for hire. " * 20, "changed"),
        ("Soon.", "Replace"),
    ]:
        site["/"] = html("Boats", text)
        assert said in admin_client.post(url("add_url"), {"url": site.url}, follow=True).text
    assert "Canoes" in Document.objects.get().text


def test_staff_need_permission_for_every_page_and_command(
    scraper, site, client, admin_client, django_user_model
):
    site.fill(1)
    run = run_here(scraper)
    pages = [url("add_url"), url("why"), url("run_changelist"), url("run_change", run.pk)]
    pages += [url("address_changelist"), url("address_change", Address.objects.first().pk)]
    commands = [url(name, scraper.pk) for name in ("run", "preview", "pause", "resume")]
    commands += [url("run_command", run.pk)]
    client.force_login(django_user_model.objects.create_user("clerk", is_staff=True))
    assert {admin_client.get(page).status_code for page in pages} == {200}
    assert {admin_client.get(command).status_code for command in commands} == {405}
    assert {client.post(each).status_code for each in pages + commands} == {403}
