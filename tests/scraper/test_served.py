"""Scrapers and an editor's day under `serve`, with the real beat, worker, PostgreSQL and Chromium."""

import threading

import pytest
from playwright.sync_api import expect

from tests.campus.catalogs import as_published
from tests.corpus import samples
from tests.running import ADMIN_PASSWORD, wait_until

from .feeds import MAPPING, buildings, calendar, linked_pages
from .served import Served
from .site import Answer, Site, html

PATIENCE_MS = 180_000


@pytest.fixture(scope="module")
def served(install):
    with Site() as site:
        installation = install(BRONCOBOT_PRIVATE_HOSTS=site.host)
        scrapers = [
            {"name": "Pages", "start_urls": f"{site.url}/pages/"},
            {"name": "Faults", "start_urls": f"{site.url}/faults/"},
            {
                "name": "Catalog",
                "start_urls": f"{site.url}/catalog/",
                "include": "/catalog/*",
                "page_budget": 7,
            },
            {"name": "Events", "start_urls": f"{site.url}/ics", "kind": "ical", "fills": "events"},
            {"name": "Places", "start_urls": f"{site.url}/api", "kind": "json", "fills": "places"},
        ]
        fields = {"delay": 0, "schedule": "manual", "mapping": MAPPING}
        installation.shell(
            f"for each in {scrapers}: Scraper.objects.create(**each, **{fields})\n"
            f"User.objects.create_user('editor', password={ADMIN_PASSWORD!r}, is_staff=True)"
            ".groups.add(Group.objects.get(name='Editors'))"
        )
        with installation.serve() as server:
            yield Served(installation, server, site)


@pytest.fixture(scope="module")
def editor(served, browser):
    page = browser.new_page(base_url=served.server.url)
    page.set_default_timeout(PATIENCE_MS)
    page.goto("/admin/")
    page.fill("[name=username]", "editor")
    page.fill("[name=password]", ADMIN_PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url("**/admin/")
    return page


def test_beat_runs_a_crawl_and_both_kinds_of_feed_twice_through_one_worker(served):
    site, names, worker = served.site, ("Pages", "Events", "Places"), served.process("worker")
    site["/pages/"] = html("Parking", "A permit costs $200.")
    site["/ics"] = calendar(Fair=3, Concert=4)
    site["/api"] = linked_pages(buildings(Library=34.1, Gym=34.2, Union=34.3))
    served.make_due(*names)
    for name in names:
        served.wait_for_runs(name, 1)
    events = dict(served.query("SELECT title, start FROM campus_event"))
    assert set(events) == {"Fair", "Concert"}
    assert len(served.query("SELECT name FROM campus_place")) == 3

    site["/pages/"] = html("Parking", "A permit costs $231.")
    site["/ics"] = calendar(Fair=10, Lecture=5)
    site["/api"] = linked_pages(buildings(Library=34.1, Gym=34.25, Stables=34.4))
    served.make_due(*names)
    for name in names:
        served.wait_for_runs(name, 2)
    moved = dict(served.query("SELECT title, start FROM campus_event"))
    assert set(moved) == {"Fair", "Lecture"}
    assert moved["Fair"] > events["Fair"]
    places = dict(served.query("SELECT name, latitude FROM campus_place"))
    assert places == {"Library": 34.1, "Gym": 34.25, "Stables": 34.4}
    assert ["$231" in text for _, _, text in served.corpus("pages")] == [True]
    assert served.process("worker") == worker


def test_a_crawl_survives_kills_of_its_process_the_worker_and_postgresql(served):
    site, victims = served.site, []
    pages = {f"/faults/{n}": html(f"Topic {n}", links=[n + 1, min(n + 2, 15)][: 15 - n]) for n in range(16)}
    site.update(pages | {"/faults/": html("Index", links=[0])})

    def kill_on_reaching(path, find):
        def answer(hit):
            site[path] = pages[path]
            (victim := find()).kill()
            victims.append(victim)
            return pages[path]

        site[path] = answer

    kill_on_reaching("/faults/3", lambda: served.process("scraper.process"))
    kill_on_reaching("/faults/8", lambda: served.process("worker"))
    kill_on_reaching("/faults/13", served.postgres)
    served.make_due("Faults")
    wait_until(lambda: len(victims) == 2)
    wait_until(lambda: len(victims) == 3 and served.is_up())
    # The worker's death was noticed by its silence. This spares waiting for a second one.
    served.query("UPDATE scraper_run SET heartbeat_at = now() - interval '1 hour' RETURNING id")
    served.wait_for_runs("Faults", 1)

    assert served.query("SELECT done, attempt >= 4 FROM scraper_run ORDER BY id DESC LIMIT 1") == [(17, True)]
    assert len(site.hits_on("/faults/")) == 1
    titles = {"/": "Index"} | {f"/{n}": f"Topic {n}" for n in range(16)}
    assert served.corpus("faults") == sorted(
        (path, 0, f"# {title}\n\nEverything about {title}.") for path, title in titles.items()
    )


def test_an_editor_uploads_a_pdf_and_crawls_a_site_and_a_student_is_answered_from_each(
    served, editor, browser
):
    site, held = served.site, threading.Event()
    site["/boats/"] = html("Boathouse", "The boathouse is beside the lake.", links=["kayaks"])
    site["/boats/kayaks"] = lambda hit: (
        held.wait(50) and html("Kayak rental", "Renting a kayak costs $14 a day.")
    )
    guide = samples.pdf(["# Gym Guide", "Welcome."], ["A replacement locker key costs 35 dollars."])
    files = {"guide.pdf": guide, "locked.pdf": samples.pdf(["Locked."], encrypt="x")}
    editor.get_by_role("link", name="Add content").first.click()
    editor.get_by_label("Files", exact=True).set_input_files(
        [{"name": name, "mimeType": "application/pdf", "buffer": content} for name, content in files.items()]
    )
    editor.get_by_role("button", name="Upload").click()
    editor.get_by_role("heading", name="1 of 2 searchable now").wait_for()
    expect(editor.get_by_text("It is encrypted")).to_be_visible()

    editor.goto("/admin/scraper/scraper/")
    editor.get_by_role("link", name="Add a scraper or feed").click()
    editor.fill("#id_name", "Boats")
    editor.fill("#id_start_urls", f"{site.url}/boats/")
    editor.fill("#id_delay", "0")
    editor.click("[name=_continue]")
    editor.get_by_role("button", name="Save and run now").click()
    editor.get_by_role("log").filter(has_text=f"Added: {site.url}/boats/ ").wait_for()
    editor.locator("progress[value='50']").wait_for()
    editor.get_by_role("button", name="Cancel run").click()
    editor.get_by_text("Cancelled by editor").wait_for()
    held.set()

    editor.get_by_role("link", name="Boats", exact=True).click()
    editor.get_by_role("button", name="Save and run now").click()
    editor.get_by_role("log").filter(has_text="1 added, 1 unchanged").wait_for()
    served.server.wait_until_idle()

    student = browser.new_page(base_url=served.server.url)
    student.set_default_timeout(PATIENCE_MS)
    for question, answer, source in [
        ("What does it cost to rent a kayak?", "$14 a day", "/boats/kayaks"),
        ("How much is a replacement locker key?", "35 dollars", "/file#page=2"),
    ]:
        student.context.clear_cookies()
        student.goto("/chat")
        student.fill("#message", question)
        student.press("#message", "Enter")
        student.get_by_role("main").filter(has_text=answer).wait_for()
        link = student.locator(f"main a[href*='{source}']").first.get_attribute("href")
    assert student.request.get(link).body() == guide


def test_an_editor_pastes_text_tries_it_then_finds_hides_and_restores_it(served, editor):
    editor.goto("/admin/corpus/document/add/")
    editor.get_by_role("link", name="Paste text").click()
    editor.get_by_role("textbox", name="Text").fill("| Day | Opens |\n|---|---|\n| Monday | 7 pm |")
    editor.get_by_role("textbox", name="Title").fill("Observatory hours")
    editor.get_by_role("button", name="Save").click()
    editor.get_by_role("status").get_by_role("link", name="Try a question").click()
    editor.get_by_role("textbox", name="Question").fill("When does the observatory open?")
    editor.get_by_role("button", name="Ask", exact=True).click()
    result = editor.get_by_role("article").filter(has_text="Observatory hours")
    result.get_by_role("link", name="/documents/").click()
    editor.get_by_role("heading", name="Observatory hours", level=1).wait_for()
    expect(editor.get_by_role("cell", name="7 pm")).to_be_visible()
    link = editor.url.removeprefix(served.server.url)

    editor.goto("/admin/corpus/document/")
    editor.locator("#searchbar").fill("observatory")
    with editor.expect_navigation():
        editor.keyboard.press("Enter")
    editor.get_by_role("link", name="Observatory hours").click()
    editor.get_by_role("button", name="Hide").click()
    editor.get_by_text("Hid 1 page.").wait_for()
    assert link not in served.cited("observatory")
    assert editor.request.get(link).status == 404
    editor.get_by_role("button", name="Restore").click()
    editor.get_by_text("Restored 1 page.").wait_for()
    assert link in served.cited("observatory")


def test_crawling_real_catalog_pages_yields_their_courses_and_programme(served, shared_data):
    """Last, since these pages set the worker drafting much of the answer book."""
    files = [
        file for start in ("acalog", "courseleaf", "ucsc") for file in shared_data.glob(f"html/{start}-*")
    ]
    served.site.update(
        {f"/catalog/{file.name}": Answer(as_published(file), type="text/html") for file in files}
    )
    served.site["/catalog/"] = html("Catalog", links=[file.name for file in files])
    served.make_due("Catalog")
    served.wait_for_runs("Catalog", 1)
    served.wait_for_extraction()

    # A course has a row for each page that names it. The one that states its prerequisites comes last.
    rows = served.query("SELECT code, units, requires FROM campus_course ORDER BY prerequisites_known")
    courses = {code: (units, set(requires)) for code, units, requires in rows}
    assert courses["CSC 3102"] == ("3", {"CSC 1254", "CSC 1351", "CSC 2259", "EE 2741"})
    assert {"COSC 2436", "COSC 3320", "CSE 242"} <= set(courses)
    assert courses["COMP 411"][0] == "4"
    assert "COMP 401" in courses["COMP 411"][1]
    [(name, required)] = served.query("SELECT name, required_courses FROM campus_program")
    assert "Computer Science" in name
    assert {"COMP 455", "COMP 550"} <= set(required)
