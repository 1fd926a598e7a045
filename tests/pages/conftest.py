import pytest

from campus import presets as campus_presets
from chat import presets as chat_presets
from tests.chat.conftest import PARKING, PARKING_URL, site, use_model  # noqa: F401 (fixtures)
from tests.running import wait_until

from .visiting import DESKTOP, PHONE, Visitor


@pytest.fixture
def campus(transactional_db, add_page):
    campus_presets.install()
    chat_presets.install()
    add_page(PARKING, PARKING_URL)


@pytest.fixture
def visit(site, browser, campus):  # noqa: F811
    """Open a page in a browser of its own. A script error or a breach of the policy fails the test."""
    visitors = []

    def open_page(address, **options):
        visitors.append(Visitor(browser, site.url, **options))
        visitors[-1].page.goto(address)
        return visitors[-1]

    yield open_page
    for visitor in visitors:
        visitor.page.context.close()
    wait_until(lambda: not site.server.server_state.tasks)
    assert [visitor.errors for visitor in visitors if visitor.errors] == []


@pytest.fixture(params=[PHONE, DESKTOP], ids=["phone", "desktop"])
def width(request):
    return request.param
