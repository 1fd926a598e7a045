"""Scrapers under `serve`, with the real beat, worker and PostgreSQL."""

import threading
from contextlib import suppress
from functools import partial

import psutil
import psycopg
import pytest

from broncobot.postgres import EmbeddedPostgres
from tests.running import ADMIN_PASSWORD, wait_until

from .feeds import MAPPING, buildings, calendar, linked_pages
from .site import Answer, Site, html, pdf

PATIENCE_MS = 180_000


class Served:
    def __init__(self, installation, server, site):
        self.installation, self.server, self.site = installation, server, site

    def query(self, sql, *parameters):
        with psycopg.connect(EmbeddedPostgres(self.installation.home).conninfo) as connection:
            return connection.execute(sql, parameters).fetchall()

    def make_due(self, *names):
        self.query(
            "UPDATE scraper_scraper SET next_run_at = now() WHERE name = ANY(%s) RETURNING id", [*names]
        )

    def wait_for_runs(self, name, count):
        sql = """SELECT status, started_by FROM scraper_run run JOIN scraper_scraper s ON s.id = scraper_id
                 WHERE name = %s AND finished_at IS NOT NULL"""
        wait_until(lambda: len(self.query(sql, name)) == count)
        assert self.query(sql, name) == [("finished", "schedule")] * count

    def corpus(self, folder):
        """Each live page under the folder, with its chunks."""
        return self.query(
            """SELECT replace(url, %s, ''), position, chunk.text FROM corpus_document document
               JOIN corpus_chunk chunk ON document.id = document_id
               WHERE starts_with(url, %s) AND state = 'live' ORDER BY 1, 2""",
            *[f"{self.site.url}/{folder}"] * 2,
        )

    def process(self, argument):
        """One of this server's own descendants."""

        def find():
            for child in psutil.Process(self.server.process.pid).children(recursive=True):
                with suppress(psutil.Error):
                    if argument in child.cmdline():
                        return child
            return None

        return wait_until(find)

    def postgres(self):
        return psutil.Process(
            int((self.installation.home / "postgres/postmaster.pid").read_text().split()[0])
        )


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
        installation.shell(f"for each in {scrapers}: Scraper.objects.create(**each, **{fields})")
        with installation.serve() as server:
            yield Served(installation, server, site)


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
            victims.append(victim := find())
            victim.kill()
            return pages[path]

        site[path] = answer

    kill_on_reaching("/faults/3", lambda: served.process("scraper.process"))
    kill_on_reaching("/faults/8", lambda: served.process("worker"))
    kill_on_reaching("/faults/13", served.postgres)
    served.make_due("Faults")
    for path in pages:
        wait_until(partial(site.hits_on, path))
    wait_until(lambda: len(victims) == 3 and is_up(served))
    served.wait_for_runs("Faults", 1)
    disturbed = served.corpus("faults")
    assert served.query("SELECT done, attempt >= 4 FROM scraper_run ORDER BY id DESC LIMIT 1") == [(17, True)]
    assert len(site.hits_on("/faults/")) == 1

    served.installation.shell(
        f"from corpus import lifecycle; lifecycle.delete(Document.objects.under('{site.url}/faults'))"
    )
    assert served.corpus("faults") == []
    served.make_due("Faults")
    served.wait_for_runs("Faults", 2)
    assert disturbed == served.corpus("faults")
    assert len(disturbed) == 17


def is_up(served):
    with suppress(psycopg.OperationalError):
        return served.query("SELECT 1")
    return False


def test_crawling_real_catalog_pages_yields_their_courses_and_programme(served, shared_data):
    files = [
        file for start in ("acalog", "courseleaf", "ucsc") for file in shared_data.glob(f"html/{start}-*")
    ]
    served.site.update(
        {f"/catalog/{file.name}": Answer(file.read_bytes(), type="text/html") for file in files}
    )
    served.site["/catalog/"] = html("Catalog", links=[file.name for file in files])
    served.make_due("Catalog")
    served.wait_for_runs("Catalog", 1)
    served.server.wait_until_idle()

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


def test_an_editor_uploads_a_pdf_and_crawls_a_site_and_a_student_is_answered_from_each(served, browser):
    site, url, held = served.site, served.server.url, threading.Event()
    site["/boats/"] = html("Boathouse", "The boathouse is beside the lake.", links=["kayaks"])
    site["/boats/kayaks"] = lambda hit: (
        held.wait(50) and html("Kayak rental", "Renting a kayak costs $14 a day.")
    )
    served.installation.shell(
        f"User.objects.create_user('editor', password={ADMIN_PASSWORD!r}, is_staff=True)"
        ".groups.add(Group.objects.get(name='Editors'))"
    )
    page = browser.new_page()
    page.set_default_timeout(PATIENCE_MS)
    page.goto(f"{url}/admin/")
    page.fill("[name=username]", "editor")
    page.fill("[name=password]", ADMIN_PASSWORD)
    page.get_by_role("button", name="Log in").click()

    page.get_by_role("link", name="Add content").first.click()
    content = pdf("A replacement locker key costs 35 dollars at the gym desk.")
    page.set_input_files(
        "#id_files", {"name": "Lockers.pdf", "mimeType": "application/pdf", "buffer": content}
    )
    page.get_by_role("button", name="Upload").click()
    page.get_by_text("Searchable now").wait_for()

    page.goto(f"{url}/admin/scraper/scraper/add/")
    page.fill("#id_name", "Boats")
    page.fill("#id_start_urls", f"{site.url}/boats/")
    page.click("[name=_continue]")
    page.get_by_role("button", name="Run now").click()
    page.get_by_role("log").filter(has_text=f"Added: {site.url}/boats/ ").wait_for()
    page.locator("progress[value='50']").wait_for()
    page.get_by_role("button", name="Cancel run").click()
    page.get_by_text("Cancelled by editor").wait_for()
    held.set()

    page.get_by_role("link", name="Boats", exact=True).click()
    page.get_by_role("button", name="Run now").click()
    page.get_by_role("log").filter(has_text="1 added, 1 unchanged").wait_for()
    served.server.wait_until_idle()

    for question, answer, source in [
        ("How much is a replacement locker key?", "35 dollars", "#page=1"),
        ("What does it cost to rent a kayak?", "$14 a day", "/boats/kayaks"),
    ]:
        student = browser.new_page()
        student.set_default_timeout(PATIENCE_MS)
        student.goto(f"{url}/chat")
        student.fill("#message", question)
        student.press("#message", "Enter")
        student.get_by_role("main").filter(has_text=answer).wait_for()
        student.locator(f"main a[href*='{source}']").first.wait_for(state="attached")
