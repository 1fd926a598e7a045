"""The admin's pages that are not a model's own: add by URL, why, and preview."""

from django import forms
from django.http import HttpRequest, HttpResponse

from corpus.admin.screens import needs, screen
from corpus.admin.submissions import submit
from corpus.models import Origin
from corpus.page import UnreadableError
from scraper import feeds, runs, single
from scraper.explaining import explain, paste_remedy
from scraper.models import Scraper
from scraper.network import FetchError
from scraper.robots import ROBOTS_FAILING, Rules

from .forms import UrlForm

SAMPLE = 20


@needs("corpus.add_document")
def add_url(request: HttpRequest) -> HttpResponse:
    remedies = []
    form = UrlForm(request.POST if request.method == "POST" else None, initial=request.GET.dict())
    if form.is_valid():
        found = single.read_url(form.cleaned_data["url"])
        if found.page:
            return submit(request, [found.page], Origin.SCRAPER)
        remedies = paste_remedy(form.cleaned_data["url"], found.verdict)
        form.add_error("url", f"Nothing was added. {found.reason}")
    return screen(request, "scraper/add_url", "Add content", {"form": form, "remedies": remedies})


@needs("scraper.view_scraper")
def why(request: HttpRequest) -> HttpResponse:
    form = UrlForm(request.GET or None)
    explanation = explain(form.cleaned_data["url"]) if form.is_valid() else None
    return screen(
        request, "scraper/why", "Why is a page missing?", {"form": form, "explanation": explanation}
    )


def preview(request: HttpRequest, scraper: Scraper, form: forms.ModelForm | None) -> HttpResponse:
    """With a form, of the settings in it, which are not saved."""
    if form and not form.is_valid():
        context: dict = {
            "problem": " ".join(str(error) for errors in form.errors.values() for error in errors)
        }
    else:
        runs.check_may_fetch(scraper)
        context = _preview_site(scraper) if scraper.kind == Scraper.Kind.SITE else _preview_feed(scraper)
    context["is_of_the_form"] = form is not None
    return screen(request, "scraper/preview", f"Preview of {scraper}", {"scraper": scraper, **context})


def _preview_site(scraper: Scraper) -> dict:
    if not scraper.starts:
        return {"problem": "A preview reads the first start URL, and this scraper has only a sitemap."}
    found = single.read_url(scraper.starts[0], scraper)
    scope, robots = scraper.scope, Rules()

    def objection(url: str) -> str:
        try:
            return scope.objection(url) or robots.objection(url)
        except FetchError:
            return ROBOTS_FAILING

    links = sorted((objection(url), url) for url in found.links[: 10 * SAMPLE])
    return {
        "problem": found.page.warning if found.page else found.reason,
        "page": found.page,
        "links": links,
    }


def _preview_feed(feed: Scraper) -> dict:
    try:
        seen = feeds.preview(feed)
    except (FetchError, UnreadableError) as error:
        return {"problem": str(error)}
    sample = seen.plan.records[:SAMPLE]
    names = sample[0].content_fields() if sample else []
    columns = [name for name in names if any(getattr(row, name) for row in sample)]
    return {
        "problem": seen.plan.refusal,
        "plan": seen.plan,
        "changes": str(seen.changes),
        "left_out": seen.plan.problems[:SAMPLE],
        "columns": [name.replace("_", " ") for name in columns],
        "rows": [[getattr(row, name) for name in columns] for row in sample],
    }
