import pytest

from campus import tasks


@pytest.fixture
def catch_up(db):
    return tasks.extract
