import pytest
from django.contrib.auth.models import Group, User


@pytest.fixture
def editor(client, db):
    user = User.objects.create_user("eddie", is_staff=True)
    user.groups.add(Group.objects.get(name="Editors"))
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client
