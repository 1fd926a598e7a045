from django.contrib.admin.models import LogEntry

from corpus import lifecycle
from corpus.models import Document, Origin, PrefixRule, State

from .editing import LIST, SITE, crawled, found, states

RULES = "/admin/corpus/prefixrule/"


def do(editor, change, prefix="example.edu/News/"):
    return editor.post(f"{LIST}prefix/", {"prefix": prefix, "do": change}, follow=True).text


def add_rule(editor, path, effect):
    return editor.post(f"{RULES}add/", {"prefix": SITE + path, "effect": effect}, follow=True).text


def test_a_prefix_is_hidden_now_and_later_then_restored_then_deleted(editor):
    crawled("/news/old", "Old story.")
    crawled("/newsletter", "Sign up.")
    assert "Hid 1 page" in do(editor, "hide")
    crawled("/news/new", "New story.")
    assert states() == {"/news/old": "hidden", "/news/new": "hidden", "/newsletter": "live"}
    assert "Restored 2 pages" in do(editor, "restore")
    assert crawled("/news/newer", "Newer story.").state == State.LIVE
    assert "Deleted 3 pages" in do(editor, "delete")
    assert Document.objects.live().get().url == f"{SITE}/newsletter"
    assert LogEntry.objects.filter(change_message__contains="under https://example.edu/News/").count() == 3


def test_restoring_a_section_keeps_its_rank_and_what_was_hidden_apart(editor):
    for path in ("/news/good", "/news/wrong", "/news/2001/old"):
        crawled(path, "A story.")
    lifecycle.hide(Document.objects.filter(url__endswith="wrong"))
    add_rule(editor, "/news", "prefer")
    do(editor, "hide", f"{SITE}/news/2001")
    do(editor, "hide", f"{SITE}/news")
    assert "Still hidden, one by one or by another section" in do(editor, "restore")
    assert states() == {"/news/good": "live", "/news/wrong": "hidden", "/news/2001/old": "hidden"}
    assert PrefixRule.objects.get(prefix=f"{SITE}/news").effect == "prefer"


def test_hiding_a_section_leaves_a_copy_elsewhere_and_says_so(editor):
    for path in ("/news/boats", "/rec/hire/boats"):
        crawled(path, "Kayaks for hire.", title="Boats")
    page = do(editor, "hide")
    assert "still answers from 1 page elsewhere" in page
    assert f"{SITE}/rec/hire/boats" in page
    assert found("kayaks") == [f"{SITE}/rec/hire/boats"]


def test_the_retired_pages_of_a_prefix_are_restored_without_its_starter_summaries(editor):
    crawled("/news/old", "Old story.")
    crawled("/news/summary", "Dated.", Origin.STARTER)
    lifecycle.retire(Document.objects.all())
    assert "Restore the retired pages" in editor.get(f"{LIST}prefix/", {"prefix": SITE}).text
    do(editor, "revive", SITE)
    assert states() == {"/news/old": "live", "/news/summary": "retired"}


def test_a_hide_rule_hides_the_stored_pages_for_as_long_as_it_stands(editor):
    crawled("/news/old", "Old story.")
    add_rule(editor, "/news", "hide")
    assert states() == {"/news/old": "hidden"}
    editor.post(f"{RULES}{PrefixRule.objects.get().pk}/delete/", {"post": "yes"})
    assert states() == {"/news/old": "live"}


def test_a_rule_that_matches_nothing_or_conflicts_says_so(editor):
    crawled("/news/2001/old", "Old story.")
    assert "matches no stored page" in add_rule(editor, "/new", "prefer")
    add_rule(editor, "/news", "prefer")
    assert "conflicts with the prefer rule" in add_rule(editor, "/News/", "archive")
    assert "overrides the prefer rule" in add_rule(editor, "/news/2001", "archive")
    add_rule(editor, "/news", "hide")
    assert "has no effect while" in editor.get(RULES).text
