"""The steps that make an install another campus's. Each gives the context of its page."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest
from django.urls import reverse

from campus.models import Office, Profile
from campus.offices import survey
from chat.book import changes
from chat.book.entries import State, entries
from chat.safety import contacts
from corpus.admin.changes import record
from corpus.models import Document, Origin
from scraper.models import Run, Scraper
from scraper.runs import CannotRunError

from .forms import CampusForm, ContactForm, CrawlForm, WidgetForm

Context = dict[str, Any]


def _sent(request: HttpRequest) -> Any:
    return request.POST if request.POST.get("do") == "save" else None


def _saved(request: HttpRequest, form: Any) -> Context:
    if form.is_valid():
        record(request, "Saved while setting up.", form.save())
    return {"form": form}


def campus(request: HttpRequest) -> Context:
    return _saved(request, CampusForm(_sent(request), instance=Profile.current()))


def emergency(request: HttpRequest) -> Context:
    context = _saved(request, ContactForm(_sent(request)))
    return context | {"contacts": contacts.current(), "only_national": contacts.are_only_national()}


def crawl(request: HttpRequest) -> Context:
    form = CrawlForm(_sent(request), initial={"url": Profile.current().website})
    if form.is_valid():
        try:
            record(request, "Started a run.", form.start(request.user.get_username()).scraper)
        except CannotRunError as error:
            messages.error(request, str(error))
    run = Run.objects.filter(scraper__kind=Scraper.Kind.SITE).first()
    pages = Document.objects.live().exclude(origin=Origin.STARTER).count()
    return {"form": form, "run": run, "pages": pages, "busy": bool(run and run.is_open)}


def offices(request: HttpRequest) -> Context:
    found = Office.objects.in_use().annotate(members=Count("memberships")).order_by("name")
    return {"offices": found, "busy": Run.objects.open().exists() or survey.is_stale()}


def book(request: HttpRequest) -> Context:
    states = Counter(entry.state for entry in entries(Profile.current().now().date()))
    counts = [(state, states[state]) for state in State if states[state]]
    return {"states": counts, "busy": State.WAITING in states and not changes.is_asleep()}


def widget(request: HttpRequest) -> Context:
    profile = Profile.current()
    site = urlsplit(profile.website)
    suggested = profile.widget_origins or (f"{site.scheme}://{site.netloc}" if site.netloc else "")
    form = WidgetForm(_sent(request), instance=profile, initial={"widget_origins": suggested})
    return _saved(request, form) | {"loader": request.build_absolute_uri(reverse("widget-loader"))}


class Step(NamedTuple):
    title: str
    context: Callable[[HttpRequest], Context]
    ends_on_saving: bool = False

    @property
    def name(self) -> str:
        return self.context.__name__

    @property
    def url(self) -> str:
        return reverse(f"admin:setup_{self.name}")


STEPS = [
    Step("Name, site, time zone and colours", campus, ends_on_saving=True),
    Step("Emergency contacts", emergency),
    Step("The first crawl", crawl),
    Step("The offices that were found", offices),
    Step("The answer book", book),
    Step("The widget", widget, ends_on_saving=True),
]
