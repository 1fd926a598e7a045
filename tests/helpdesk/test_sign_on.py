"""Against a real OpenID Connect provider on loopback, which checks the client, its secret and PKCE."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import requests
from django.contrib.auth.models import User
from playwright.sync_api import expect

from broncobot.models import SignOnRule
from helpdesk.staff import limited_to
from tests.pages.visiting import Visitor

from .conftest import editors


@pytest.fixture(scope="module")
def issuer(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("provider")
    ways_back = [f"{base}/sign-on/done" for base in (site.url, "http://testserver")]
    command = [sys.executable, "-P", Path(__file__).with_name("provider.py"), folder, *ways_back]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        yield process.stdout.readline().strip(), folder / "claims.json"
        process.terminate()


@pytest.fixture
def provider(issuer, settings, housing):
    """Call it with what the provider is to say of the person."""
    settings.OIDC_ISSUER, claims_file = issuer
    settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET = "broncobot", "the-secret"
    SignOnRule.objects.create(campus_group="Housing-Staff", role=editors(), office=housing)
    return lambda **claims: claims_file.write_text(json.dumps(claims))


def way_back(client, start="/sign-on"):
    with requests.Session() as person:
        login = person.get(asked := client.get(start).url).url
        account = {"username": "hana", "password": "campus password"}
        person.post(
            login, account | {"csrfmiddlewaretoken": person.cookies["csrftoken"]}, allow_redirects=False
        )
        return person.get(asked, allow_redirects=False).headers["Location"]


def test_a_campus_login_alone_grants_nothing(provider, client):
    provider(groups=["students"])
    assert "has no access here" in client.get(way_back(client), follow=True).text
    assert not User.objects.exists()


def test_rights_follow_the_groups_and_no_name_opens_a_local_account(provider, client, admin_user, housing):
    provider(groups=["housing-staff"], preferred_username="admin", email=admin_user.email)
    assert client.get(way_back(client, "/sign-on?next=//elsewhere.example")).url == "/admin/"
    user = User.objects.get(pk=client.session["_auth_user_id"])
    assert (user.username, user.is_superuser, limited_to(user)) == ("admin-2", False, [housing])
    assert not user.has_usable_password()

    provider(groups=[])
    client.get(way_back(client))
    assert client.get("/admin/").status_code == 302
    assert not user.groups.exists()


def test_a_sign_on_that_does_not_check_out_is_refused(provider, client, settings):
    provider(groups=["housing-staff"])
    begun_elsewhere = way_back(type(client)())
    assert "did not complete" in client.get(begun_elsewhere, follow=True).text
    settings.OIDC_CLIENT_SECRET = "another secret"
    assert "did not complete" in client.get(way_back(client), follow=True).text
    assert not User.objects.exists()


def test_in_a_browser_beside_the_local_login(site, browser, transactional_db, provider):
    provider(groups="housing-staff", preferred_username="hana")
    User.objects.create_superuser("admin", password="a long password")
    page = Visitor(browser, site.url).page
    page.goto("/admin/helpdesk/handoff/")
    page.get_by_role("link", name="Sign in with your campus account").click()
    page.get_by_label("Username").fill("hana")
    page.get_by_label("Password").fill("campus password")
    page.get_by_role("button", name="Sign in").click()
    expect(page).to_have_url(f"{site.url}/admin/helpdesk/handoff/")

    page.context.clear_cookies()
    page.goto("/admin/")
    page.get_by_label("Username").fill("admin")
    page.locator("#id_password").fill("a long password")
    page.get_by_role("button", name="Log in").click()
    expect(page).to_have_url(f"{site.url}/admin/")
    page.context.close()
