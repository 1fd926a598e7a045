import os
import shutil
from pathlib import Path

import pytest
from django.conf import settings
from django.test import TransactionTestCase
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from broncobot.postgres import EmbeddedPostgres
from chat.answering import emergency
from chat.safety import contacts, triage
from corpus import embedding
from corpus.ingest import ingest_page
from corpus.models import Document, Origin
from corpus.page import Page

from .emptying import emptier
from .running import Installation

# The worker runs at low priority. Above it, the tests on one core would starve a worker of the other's.
os.nice(19)

hypothesis_settings.register_profile(
    "seeded", derandomize=True, max_examples=60, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
hypothesis_settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep tests that share servers on one worker, and start the slow ones first."""

    def group(item):
        return "deployment" if item.path.parent.name == "deployment" else item.nodeid.partition("::")[0]

    for item in items:
        item.add_marker(pytest.mark.xdist_group(group(item)))
    items.sort(key=lambda item: (group(item) != "deployment", "test_serve" not in group(item)))


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    with EmbeddedPostgres(settings.BRONCOBOT_HOME).running():
        yield


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        empty = emptier()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", empty)
        yield


@pytest.fixture(autouse=True)
def unhurried_emergencies(monkeypatch):
    """Whether an urgent message is stored in time, and how it is judged, must not depend on the machine."""
    monkeypatch.setattr(emergency, "DATABASE_SECONDS", 120)
    monkeypatch.setattr(triage, "MODEL_SECONDS", 120)
    monkeypatch.setattr(contacts, "_remembered", contacts.NATIONAL)


@pytest.fixture
def shared_data():
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the real campus data in ../shared/data")
    return folder


@pytest.fixture
def add_page(db):
    """Ingest and embed one page of Markdown, and return its document."""

    def add(markdown, url="https://www.example.edu/page", origin=Origin.CORPUS, **fields):
        result = ingest_page(Page(markdown, url, **fields), origin)
        embedding.embed_pending()
        return Document.objects.get(pk=result.document_id)

    return add


@pytest.fixture(scope="session")
def blank_home(tmp_path_factory):
    """A home that has been started once. Copying it is quicker than migrating another."""
    blank = Installation(tmp_path_factory.mktemp("blank") / "home")
    blank.run("clearsessions")
    return blank.home


@pytest.fixture(scope="session")
def install(blank_home, tmp_path_factory):
    """Make a separate BroncoBot, with its own database, to run as real processes."""

    def make(**environment):
        home = shutil.copytree(blank_home, tmp_path_factory.mktemp("install") / "a home")
        return Installation(home, **environment)

    return make


@pytest.fixture(scope="module")
def browser():
    """Module-scoped because Playwright's event loop, while it runs, makes Django refuse ORM calls."""
    from playwright.sync_api import sync_playwright

    executable = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not executable:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on PATH")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    # Each window would otherwise start renderers for the browser's own toolbar, which doubles a test's time.
    toolbar = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton"
    light = ["--disable-gpu", "--disable-software-rasterizer"]
    light.append(f"--disable-features={toolbar},SpareRendererForSitePerProcess")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable, args=quiet + light)
        yield chromium
        chromium.close()
