import re
from io import BytesIO
from pathlib import Path

import pytest
from django.contrib.auth.models import Permission
from django.contrib.staticfiles.finders import find
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

from broncobot.pages.colours import contrast, palettes
from campus.models import Profile
from campus.origins import allowed_origins

CHANGE = "/admin/campus/profile/1/change/"
OTTERS = {
    "name": "Otter College",
    "assistant_name": "Ollie",
    "greeting": "Splash hello!",
    "time_zone": "Europe/Oslo",
    "primary_colour": "#ffee00",
    "accent_colour": "#0000aa",
}
READ_ON = {
    "on-brand": ["brand"],
    "on-accent": ["accent"],
    "on-link": ["link"],
    "link": ["bg", "surface", "sunken", "tint"],
    "text": ["tint"],
    "muted": ["tint"],
}
colours = st.binary(min_size=3, max_size=3).map(lambda rgb: f"#{rgb.hex()}")


@pytest.fixture
def save(admin_client):
    Profile.current()
    return lambda **changes: admin_client.post(CHANGE, OTTERS | changes)


def picture(size, kind="PNG"):
    Image.new("RGB", size, "navy").save(content := BytesIO(), kind)
    return content.getvalue()


def stylesheet_colours():
    blocks = re.findall(r":root {(.*?)}", Path(find("broncobot/site.css")).read_text(), re.S)
    found = [dict(re.findall(r"--([\w-]+): (#\w{3,6});", block)) for block in blocks]
    return [{name: "#ffffff" if value == "#fff" else value for name, value in each.items()} for each in found]


def test_contrast_is_as_wcag_defines_it():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.005)


@given(colours, colours)
@example("#ffffff", "#ffffff")
@example("#000000", "#777777")
@example("#ffff00", "#ff0000")
@example("#0000ff", "#00ff00")
def test_any_two_colours_give_readable_text_in_both_themes(primary, accent):
    (fixed_light, fixed_dark), (light, dark) = stylesheet_colours(), palettes(primary, accent)
    for theme in (fixed_light | light, light | fixed_dark | dark):
        assert all(contrast(theme[text], theme[back]) >= 4.5 for text in READ_ON for back in READ_ON[text])


def test_another_campus_needs_only_the_admin(save, client, admin_client):
    assert admin_client.get("/admin/campus/profile/").url == CHANGE
    assert save(new_logo=SimpleUploadedFile("logo.JPG", picture((1200, 600), "JPEG"))).status_code == 302
    page = client.get("/chat").text
    assert all(text in page for text in ("Otter College", "Ollie", "Splash hello!", 'src="/logo"'))
    assert "Bronco" not in page + client.get("/").text + client.get("/architecture").text
    assert "--brand: #ffee00; --on-brand: #000000" in client.get("/theme.css").text
    assert Profile.current().time_zone == "Europe/Oslo"
    assert "http://testserver/widget.js" in admin_client.get(CHANGE).text

    save()
    assert Image.open(BytesIO(client.get("/logo").content)).size == (144, 72)
    save(remove_logo="on")
    assert client.get("/logo").status_code == 404


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<svg onload='x'/>", "not a whole PNG"),
        (picture((400, 400))[:200], "not a whole PNG"),
        (bytes(6_000_000), "larger than 5 MB"),
    ],
    ids=["svg", "cut short", "too large"],
)
def test_a_bad_logo_is_refused_with_the_cause(save, content, cause):
    assert cause in save(new_logo=SimpleUploadedFile("logo.png", content)).text
    assert Profile.current().name != "Otter College"


def test_origins_as_people_type_them_may_frame_the_widget(save, client):
    save(widget_origins=" HTTPS://WWW.Otter.edu:443/ ,\r\n\r\nhttps://*.otter.edu; http://localhost:8080")
    response = client.get("/widget")
    ancestors = "frame-ancestors 'self' https://www.otter.edu https://*.otter.edu http://localhost:8080"
    assert response["Content-Security-Policy"].endswith(ancestors) and "X-Frame-Options" not in response


@pytest.mark.parametrize("origin", ["otter.edu", "*", "https://*.edu", "https://otter.edu/library"])
def test_what_is_not_an_origin_is_named(save, origin):
    assert f"“{origin}” is not an origin" in save(widget_origins=origin).text


@given(
    st.lists(st.sampled_from(["https://", "a.edu", "*", ".", ":8", "/", "'", ";", "\n", "é", "\0"])).map(
        "".join
    )
)
def test_no_text_puts_more_than_origins_in_the_header(text):
    origins = allowed_origins(text)
    assert all(re.fullmatch(r"https://(\*\.)?[a-z0-9.]+(:\d+)?", origin) for origin in origins)
    assert allowed_origins("\n".join(origins)) == origins


def test_staff_who_may_only_look_see_the_profile_and_cannot_save(client, django_user_model):
    reader = django_user_model.objects.create_user("reader", is_staff=True)
    client.force_login(reader)
    assert client.get("/admin/campus/profile/").status_code == 403
    reader.user_permissions.add(Permission.objects.get(codename="view_profile"))
    assert "the university" in client.get("/admin/campus/profile/", follow=True).text
    assert client.post(f"/admin/campus/profile/{Profile.current().pk}/change/", OTTERS).status_code == 403
