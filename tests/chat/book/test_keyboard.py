from django.conf import settings

from chat.models import CuratedAnswer

from .test_drafts import BOOK, drafted, few_questions  # noqa: F401 (fixtures)


def test_an_editor_works_through_the_book_by_keyboard(site, browser, drafted, admin_client):  # noqa: F811
    page = browser.new_page()
    session = admin_client.cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies([{"name": session.key, "value": session.value, "url": site.url}])
    page.goto(f"{site.url}{BOOK}?office=parking")

    page.keyboard.press("j")
    with page.expect_navigation():
        page.keyboard.press("a")
    page.wait_for_load_state()
    assert "$231" in CuratedAnswer.objects.get().answer
    with page.expect_navigation():
        page.keyboard.press("x")
    assert CuratedAnswer.objects.get(off=True).standard == "parking-visitor"
    assert "office=parking" in page.url
