"""An editor's day, in Chromium against a real server."""

import pytest
from playwright.sync_api import expect

from tests.running import ADMIN_PASSWORD

from . import samples


@pytest.fixture(scope="module")
def server(install):
    with install().serve() as running:
        yield running


@pytest.fixture(scope="module")
def page(browser, server):
    page = browser.new_page(base_url=server.url)
    page.set_default_timeout(120_000)
    page.goto("/admin/")
    page.get_by_label("Username").fill("admin")
    page.locator("#id_password").fill(ADMIN_PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url("**/admin/")
    return page


def cited(server, words):
    return [result["url"] for result in server.call(f"/api/search?q={words}&rerank=false")["results"]]


def test_an_editor_uploads_files_then_finds_hides_and_restores_one(page, server):
    guide = samples.pdf(["# Boathouse Guide", "Welcome to the lake."], ["## Hire", "Kayaks cost $7 an hour."])
    files = {"guide.pdf": guide, "scan.pdf": samples.scanned_pdf()}
    page.get_by_role("link", name="Upload files, paste text").click()
    page.get_by_label("Files", exact=True).set_input_files(
        [{"name": name, "mimeType": "application/pdf", "buffer": content} for name, content in files.items()]
    )
    page.get_by_role("button", name="Upload").click()
    page.get_by_role("heading", name="1 of 2 searchable now").wait_for()
    expect(page.get_by_text("It is a scanned image")).to_be_visible()
    (link,) = [url for url in cited(server, "kayaks") if url.endswith("/file#page=2")]
    assert page.request.get(link).body() == guide

    page.goto("/admin/corpus/document/")
    page.locator("#searchbar").fill("kayaks")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.get_by_role("link", name="Boathouse Guide").click()
    page.get_by_role("button", name="Hide").click()
    page.get_by_text("Hid 1 page.").wait_for()
    assert link not in cited(server, "kayaks")
    assert page.request.get(link).status == 404
    page.get_by_role("button", name="Restore").click()
    page.get_by_text("Restored 1 page.").wait_for()
    assert link in cited(server, "kayaks")


def test_pasted_text_is_tried_and_opens_on_a_page_of_its_own(page):
    page.goto("/admin/corpus/document/add/")
    page.get_by_role("link", name="Paste text").click()
    page.get_by_role("textbox", name="Text").fill("| Day | Opens |\n|---|---|\n| Monday | 7 pm |")
    page.get_by_role("textbox", name="Title").fill("Observatory hours")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("status").get_by_role("link", name="Try a question").click()
    page.get_by_role("textbox", name="Question").fill("When does the observatory open?")
    page.get_by_role("button", name="Search", exact=True).click()
    page.get_by_role("article").filter(has_text="Observatory hours").get_by_role(
        "link", name="/documents/"
    ).click()
    page.get_by_role("heading", name="Observatory hours", level=1).wait_for()
    expect(page.get_by_role("cell", name="7 pm")).to_be_visible()
