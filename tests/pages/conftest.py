import asyncio
import socket
import threading

import pytest
import uvicorn
from django.core.asgi import get_asgi_application

from campus import presets as campus_presets
from chat import presets as chat_presets
from tests.chat.conftest import PARKING, PARKING_URL, use_model  # noqa: F401 (a fixture)
from tests.running import wait_until

from .visiting import DESKTOP, PHONE, Visitor


class Site:
    """The web server on a thread, so that a test can change its settings and cut its connections."""

    def __init__(self):
        listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.server = uvicorn.Server(uvicorn.Config(get_asgi_application(), lifespan="off", log_config=None))
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(
            target=self.loop.run_until_complete, args=[self.server.serve([listener])]
        )
        self.thread.start()
        wait_until(lambda: self.server.started)

    def cut_connections(self):
        for connection in list(self.server.server_state.connections):
            self.loop.call_soon_threadsafe(connection.transport.abort)

    def stop(self):
        self.server.should_exit = self.server.force_exit = True
        self.thread.join()


@pytest.fixture(scope="module")
def site(django_db_setup):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright runs an event loop on the tests' thread
        yield (running := Site())
        running.stop()


@pytest.fixture
def campus(transactional_db, add_page):
    campus_presets.install()
    chat_presets.install()
    add_page(PARKING, PARKING_URL)


@pytest.fixture
def visit(site, browser, campus):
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


@pytest.fixture(params=[False, True], ids=["pointer", "keyboard"])
def keyboard(request):
    return request.param
