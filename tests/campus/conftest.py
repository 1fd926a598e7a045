import io

import pytest
from django.contrib.auth.models import Group
from django.core.management import call_command

from campus.models import Profile


@pytest.fixture
def import_file(db, tmp_path):
    """Run `import_campus` on this content, for a campus in New York, and return what it prints."""
    Profile(pk=1, time_zone="America/New_York").save()

    def run(kind, content, *options, name="facts.csv"):
        path, output = tmp_path / name, io.StringIO()
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        call_command("import_campus", kind, str(path), *options, stdout=output)
        return output.getvalue()

    return run


@pytest.fixture
def editor(client, django_user_model):
    user = django_user_model.objects.create(username="editor", is_staff=True)
    user.groups.add(Group.objects.get(name="Editors"))
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client
