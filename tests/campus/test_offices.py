import pytest
from django.forms import model_to_dict
from django.urls import reverse

from campus import tasks
from campus.lookups.offices import named
from campus.models import Office
from campus.offices.contacts import read_office
from campus.offices.finding import offices_of
from campus.offices.folders import PageFacts, folders_of
from campus.offices.survey import is_stale, survey
from campus.offices.units import Site
from chat.tools.registry import TOOLS, offered
from corpus import lifecycle
from corpus.models import Document, Unit
from corpus.scope import is_article
from tests import made_up_campus
from tests.made_up_campus import address


@pytest.fixture
def campus(db):
    made_up_campus.load()


def speaker(unit):
    return Unit.objects.values_list("name", "kind").get(key=f"larkfield.edu/{unit}")


@pytest.fixture
def correct(admin_client, django_capture_on_commit_callbacks):
    def save(kind, /, **changes):
        office = Office.objects.get(kind=kind)
        form = {name: value for name, value in (model_to_dict(office) | changes).items() if value}
        with django_capture_on_commit_callbacks(execute=True):
            response = admin_client.post(reverse("admin:campus_office_change", args=[office.pk]), form)
        tasks.survey_site()
        return response

    return save


@pytest.mark.parametrize("subdomains", [False, True])
def test_offices_are_found_by_paths_or_by_subdomains(db, subdomains):
    made_up_campus.load(subdomains)
    units = {
        "registrar": "records",
        "financial_aid": "aid",
        "billing": "bursar",
        "health": "health",
        "parking": "parking",
    }
    expected = {kind: address(unit, "", subdomains) for kind, unit in units.items()}
    assert dict(Office.objects.values_list("kind", "url")) == expected
    registrar = Office.objects.get(kind="registrar")
    assert (registrar.name, registrar.phone, registrar.email, registrar.location, registrar.hours) == (
        *("Office of the Registrar", "(555) 201-4400", "registrar@larkfield.edu"),
        *("Alder Hall, Room 110", "Monday - Friday, 8 am - 5 pm"),
    )


@pytest.mark.parametrize(("link", "found"), [("Basic Needs at the Nest", ["basic_needs"]), ("The Nest", [])])
def test_an_office_with_a_name_of_its_own_is_known_by_a_link_and_its_pages(link, found):
    titles = {"nest": "The Nest", "nest/a": "Pantry", "nest/b": "Food", "news": "News"}
    links = {"example.edu/nest": link}
    pages = [PageFacts(f"example.edu/{at}", "", title, "", links, False) for at, title in titles.items()]
    site = Site(folders_of(pages))
    assert [office.kind for office in offices_of(site, list(site.units()))] == found


def test_the_address_of_one_desk_is_not_the_offices():
    page = "Write to it_licensing@example.edu about software.\n\nFor anything else: it-help@example.edu"
    assert (
        read_office("Information Technology it", "example.edu", [page], [])["email"] == "it-help@example.edu"
    )


def test_the_other_units_are_named_and_sorted(campus):
    assert list(map(speaker, ["geology", "voyagers", "news"])) == [
        ("Department of Geology", "academic"),
        ("Voyagers Travel Program", "program"),
        ("Larkfield News", "news"),
    ]


def test_a_correction_outlasts_the_next_survey_and_changes_only_its_field(campus, correct):
    addresses = f"{address('records')}\n{address('voyagers')}"
    assert correct("registrar", phone="555-201-0000", addresses=addresses).status_code == 302
    Office.objects.filter(kind="registrar").update(email="")
    survey()
    registrar = Office.objects.get(kind="registrar")
    assert (registrar.phone, registrar.email) == ("555-201-0000", "registrar@larkfield.edu")
    assert speaker("voyagers") == ("Office of the Registrar", "office")


def test_an_office_that_is_switched_off_or_given_another_kind_is_not_found_again(campus, correct):
    correct("parking", active=False)
    correct("health", kind="counseling")
    survey()
    assert set(Office.objects.in_use().values_list("kind", flat=True)) == {
        *("registrar", "financial_aid", "billing", "counseling")
    }
    assert speaker("parking")[1] != "office"


def test_a_bad_address_is_named(campus, correct):
    assert "“records” is not an address" in correct("registrar", addresses="records").text


def test_an_office_goes_and_returns_with_its_pages(campus):
    pages = Document.objects.under(address("parking"))
    lifecycle.hide(pages)
    assert is_stale()
    survey()
    assert not Office.objects.get(kind="parking").active
    lifecycle.restore(pages)
    survey()
    assert Office.objects.get(kind="parking").active and not is_stale()


def test_a_service_is_not_given_the_place_of_the_office_that_runs_it(db):
    office = Office.objects.create(kind="basic_needs", name="The Nest")
    assert (named("basic needs"), named("food pantry")) == (office, None)
    Office.objects.update(name="Campus Food Pantry")
    assert named("food pantry") == office


def test_offices_are_a_tool(campus):
    assert TOOLS["find_office"] in offered()
    result = TOOLS["find_office"].call({"name": "registrar's office"}).result
    assert result.data["office"]["email"] == "registrar@larkfield.edu"
    assert result.passages[0].url == address("records")
    assert not TOOLS["find_office"].call({"name": "geology parking"}).result.data["found"]


@pytest.mark.parametrize(
    ("key", "text", "expected"),
    [
        ("example.edu/newstudents/start", "Welcome.", False),
        ("example.edu/bursar/past-due", "Pay by\nJune 1, 2026 at noon.", False),
        ("example.edu/library/news/doors", "The doors are shut.", True),
        ("example.edu/2024/01/doors", "The doors are shut.", True),
        ("example.edu/doors", "# Doors\n\nPosted on January 5, 2024\n\nThe doors are shut.", True),
    ],
)
def test_news_is_known_by_its_filing_or_its_dateline(key, text, expected):
    assert is_article(key, text) == expected


def test_of_names_linked_equally_often_a_unit_gets_the_one_that_it_uses_itself():
    names = ["Ag Geo", "Earth Department", "Geology", "Rocks Office", "Zone Four"]
    pages = [PageFacts("example.edu/gs", "", "Geology", "", {}, False)]
    pages += [
        PageFacts(f"example.edu/{n}", "", "", "", {"example.edu/gs": name}, False)
        for n, name in enumerate(names)
    ]
    site = Site(folders_of(pages))
    assert site.name_of(site.folders["example.edu/gs"]) == "Geology"
