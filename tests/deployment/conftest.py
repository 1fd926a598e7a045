import pytest

from tests.chat.fake_providers import FakeProvider
from tests.scraper.site import Site

from .topology import Topology


@pytest.fixture(scope="package")
def model():
    with FakeProvider() as fake:
        yield fake


@pytest.fixture(scope="package")
def website():
    with Site() as site:
        yield site


@pytest.fixture(scope="package")
def topology(tmp_path_factory, model, website):
    folder = tmp_path_factory.mktemp("topology")
    topology = Topology(folder, BRONCOBOT_PRIVATE_HOSTS=website.host, **model.settings())
    try:
        topology.set_up()
        yield topology
    finally:
        topology.stop()


@pytest.fixture
def site(topology):
    topology.start_what_is_down()
    return topology
