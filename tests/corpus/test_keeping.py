import pytest

from corpus import keeping
from corpus.keeping import as_of_now, kept
from corpus.models import Synonym

pytestmark = pytest.mark.django_db


@kept("corpus_synonym")
def meanings():
    return list(Synonym.objects.values_list("means", flat=True))


def for_a_request():
    with as_of_now():
        return meanings()


def test_an_unchanged_table_is_not_read_again(django_assert_num_queries):
    first = for_a_request()
    with django_assert_num_queries(1), as_of_now():
        assert meanings() is meanings() is first


def test_the_next_request_sees_any_change_however_it_was_made():
    assert for_a_request() == []
    Synonym.objects.bulk_create([Synonym(said="dorm", means="hall")])
    assert for_a_request() == ["hall"]
    Synonym.objects.update(means="suite")
    assert for_a_request() == ["suite"]
    Synonym.objects.all().delete()
    assert for_a_request() == []


def test_a_request_that_has_waited_looks_again(monkeypatch):
    with as_of_now():
        assert meanings() == []
        Synonym.objects.create(said="dorm", means="hall")
        monkeypatch.setattr(keeping, "FRESH_SECONDS", 0)
        assert meanings() == ["hall"]
