import io
import json

import pytest
from django.contrib.auth.models import Group
from django.core.management import call_command
from django.test import Client

from analytics.models import Run
from tests.chat.conftest import parking, site, student, use_model  # noqa: F401

from .collector import Collector


@pytest.fixture
def editor(db, django_user_model):
    """A client of its own, since `client` is the student's."""
    user = django_user_model.objects.create_user("editor", is_staff=True)
    user.groups.add(Group.objects.get(name="Editors"))
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def evaluate(tmp_path):
    """Run the command on a list of questions or on a file's bytes. The run has what it `printed`."""

    def run(questions, *options):
        lines = (json.dumps({"id": f"q{n}"} | question) for n, question in enumerate(questions))
        path, printed = tmp_path / "set.jsonl", io.StringIO()
        path.write_bytes(questions if isinstance(questions, bytes) else "\n".join(lines).encode())
        call_command("evaluate", path, *options, stdout=printed)
        stored = Run.objects.first()
        stored.printed = printed.getvalue()
        return stored

    return run


@pytest.fixture
def collector():
    with Collector() as running:
        yield running
