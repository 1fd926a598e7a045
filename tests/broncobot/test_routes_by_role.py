"""Every admin and analytics route, found by walking the URLconf, as each kind of user."""

import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.test import Client
from django.urls import URLResolver, get_resolver

from broncobot.editors import EDITORS
from campus import presets as campus_presets
from chat import presets as chat_presets
from scraper.models import Run, Scraper
from tests.scraper.site import Site

ACCOUNTS = (
    "/admin/auth/",
    "/admin/axes/",
    "/admin/broncobot/",
    "/admin/helpdesk/mail/",
    "/admin/helpdesk/alert",
)
OPEN_TO_ALL = {"/admin/login/"}
PARAMETER = re.compile(r"\(\?P<\w+>[^)]*\)|<[^>]+>")
UUID = "00000000-0000-4000-8000-000000000000"


def routes(patterns, prefix="/"):
    for each in patterns:
        route = prefix + str(each.pattern).strip("^$")
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def filled(route):
    """With the id of a real row, where the route's model has one."""
    models = {f"/admin/{m._meta.app_label}/{m._meta.model_name}/": m for m in admin.site._registry}
    rows = (model._default_manager.first() for start, model in models.items() if route.startswith(start))
    pk = str(getattr(next(rows, None), "pk", 1))
    return PARAMETER.sub(lambda found: UUID if "uuid:" in found[0] else pk, route)


@pytest.fixture
def paths(add_page):
    campus_presets.install()
    chat_presets.install()
    add_page("# Parking\n\nA student parking permit costs $231 a semester.")
    User.objects.create_user("someone")
    with Site() as site:
        Run.objects.create(scraper=Scraper.objects.create(name="Site", start_urls=site.url, paused=True))
        every = [*routes(get_resolver().url_patterns), *routes(get_resolver("analytics.urls").url_patterns)]
        analytics = set(routes(get_resolver("analytics.urls").url_patterns))
        guarded = {route for route in every if route.startswith("/admin/")} | analytics
        assert len(guarded) > 100
        yield sorted({filled(route) for route in guarded} - OPEN_TO_ALL)


def logged_in(user):
    client = Client(raise_request_exception=False)
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def leads_to_login(reply):
    return reply.status_code == 302 and reply.url.partition("?")[0] in ("/admin/login/", "/admin/")


def test_a_visitor_and_a_user_who_is_not_staff_are_sent_to_log_in(paths, client):
    student = logged_in(User.objects.create_user("student"))
    requests = (client.get, client.post, student.get)
    assert [path for path in paths if not all(leads_to_login(send(path)) for send in requests)] == []


def test_an_editor_opens_what_an_administrator_does_except_accounts(paths):
    user = User.objects.create_user("editor", is_staff=True)
    user.groups.add(Group.objects.get(name=EDITORS))
    editor, administrator = logged_in(user), logged_in(User.objects.create_superuser("boss"))
    seen = {path: (editor.get(path).status_code, administrator.get(path).status_code) for path in paths}

    assert {path: pair for path, pair in seen.items() if max(pair) >= 500} == {}
    accounts = {path: pair for path, pair in seen.items() if path.startswith(ACCOUNTS)}
    assert [path for path, (as_editor, _) in accounts.items() if as_editor == 200] == []
    assert [path for path in accounts if editor.post(path).status_code == 200] == []
    assert seen["/admin/auth/user/"] == (403, 200)
    assert {path: pair for path, pair in seen.items() if path not in accounts and pair[0] != pair[1]} == {}
