"""The corpus browser. Every change goes through `corpus.lifecycle`, which keeps search in step."""

from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST
from unfold.admin import ModelAdmin
from unfold.decorators import display

from corpus import lifecycle
from corpus.addresses import is_web_address, page_key
from corpus.models import Chunk, Document, Origin, State, StoredFile
from corpus.rendering import part_of

from . import listing
from .adding import add_content
from .changes import author_of, record
from .prefixes import by_prefix
from .screens import needs, screen
from .submissions import submission_page
from .versions import history_page

STATE_CHANGES = {"hide": (lifecycle.hide, "Hid"), "restore": (lifecycle.restore, "Restored")}


class StateFilter(admin.SimpleListFilter):
    """Deleted documents are listed only when asked for."""

    title, parameter_name = "state", "state__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return State.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Document]) -> QuerySet[Document]:
        return queryset.filter(state=self.value()) if self.value() else queryset.exclude(state=State.DELETED)


@admin.register(Document)
class DocumentAdmin(ModelAdmin):
    list_display = ["title_and_place", "preview", "source_kind", "status", "checked"]
    list_filter = ["origin", StateFilter]
    list_per_page = 25
    list_before_template = "admin/corpus/document_tools.html"
    ordering = ["-pk"]
    search_fields = ["title"]
    search_help_text = 'Words, a "whole phrase" or a URL'
    show_facets = admin.ShowFacets.NEVER
    actions = ["hide", "restore"]

    def get_urls(self) -> list[URLPattern]:
        screens = {"prefix": by_prefix, "retire_starters": retire_starters}
        wrap = self.admin_site.admin_view
        return [
            *(path(f"{name}/", wrap(view), name=f"corpus_{name}") for name, view in screens.items()),
            path("added/<uuid:pk>/", wrap(submission_page), name="corpus_submission"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Document]:
        opening = Chunk.objects.filter(document=OuterRef("pk"), position=0).values("text")
        return (
            super().get_queryset(request).defer("source", "text", "links").annotate(opening=Subquery(opening))
        )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Document], search_term: str
    ) -> tuple[QuerySet[Document], bool]:
        if not (words := listing.search_words(search_term)):
            return queryset, False
        if len(words) == 1 and is_web_address(words[0]):
            return queryset.filter(Q(key__startswith=page_key(words[0])) | Q(url__startswith=words[0])), False
        in_text = set(listing.matching_chunks(request, words, "document"))
        return queryset.filter(listing.containing(words, "title", "url", "key") | Q(pk__in=in_text)), False

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        return add_content(request)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        document = self._to_view(request, object_id)
        if request.method == "POST":
            if not self.has_change_permission(request) or request.POST.get("do") not in STATE_CHANGES:
                raise PermissionDenied
            _change_state(request, request.POST["do"], Document.objects.filter(pk=document.pk))
            return redirect(request.path)
        context = {
            "opts": self.opts,
            "original": document,
            "part": part_of(document, request.GET.get("part")),
            "file": StoredFile.objects.filter(document=document).values("name", "is_whole").first(),
            "replaceable": document.origin in (Origin.UPLOAD, Origin.CORPUS)
            and document.state != State.DELETED,
            "last_change": document.changes.order_by("pk").last(),
            "origin_colour": listing.ORIGIN_BADGES.get(document.get_origin_display()),
            "state_colour": listing.STATE_BADGES[document.get_state_display()],
        }
        return screen(request, "corpus/document", document.title, context)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        return history_page(request, self._to_view(request, object_id))

    def _to_view(self, request: HttpRequest, object_id: str) -> Document:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if not (document := self.get_object(request, object_id)):
            raise Http404
        return document

    @admin.action(description="Hide from answers", permissions=["change"])
    def hide(self, request: HttpRequest, documents: QuerySet[Document]) -> None:
        _change_state(request, "hide", documents)

    @admin.action(description="Restore to answers", permissions=["change"])
    def restore(self, request: HttpRequest, documents: QuerySet[Document]) -> None:
        _change_state(request, "restore", documents)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list, dict, set, list]:
        """Chunks go with their document, so they are neither listed nor a matter of permission."""
        kept, erased = "It can be restored for 90 days.", "It will be erased for good, with its versions."
        fates = [f"{each}. {erased if each.state == State.DELETED else kept}" for each in objs[:100]]
        return fates, {"documents": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Document) -> None:
        self.delete_queryset(request, Document.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Document]) -> None:
        lifecycle.erase(queryset.filter(state=State.DELETED))
        lifecycle.delete(queryset, author_of(request))

    @display(description="Document", ordering="title")
    def title_and_place(self, document: Document) -> str:
        return listing.title_and_address(document)

    @display(description="Preview")
    def preview(self, document: Any) -> str:
        return listing.preview(
            "Same text as another page." if document.copy_of_id else document.opening or ""
        )

    @display(description="Origin", ordering="origin", label=listing.ORIGIN_BADGES)
    def source_kind(self, document: Document) -> str:
        return document.get_origin_display()

    @display(description="State", ordering="state", label=listing.STATE_BADGES)
    def status(self, document: Document) -> str:
        return document.get_state_display()

    @display(description="Last checked", ordering="checked_at")
    def checked(self, document: Document) -> str:
        return listing.last_checked(document)


def _change_state(request: HttpRequest, name: str, chosen: QuerySet[Document]) -> None:
    change, verb = STATE_CHANGES[name]
    # Listed first: a filter on the state would no longer match them afterwards.
    documents = list(chosen)
    count = change(
        Document.objects.filter(pk__in=[document.pk for document in documents]), author_of(request)
    )
    LogEntry.objects.log_actions(cast(int, request.user.pk), documents, CHANGE, f"{verb} it.")
    copies = ", identical copies included" if count > len(documents) else ""
    messages.success(request, f"{verb} {listing.pages(count)}{copies}.")


@require_POST
@needs("corpus.change_document")
def retire_starters(request: HttpRequest) -> HttpResponse:
    count = lifecycle.retire_starter_pages(author_of(request))
    message = f"Retired the starter summaries: {listing.pages(count)}."
    record(request, message, Document)
    messages.success(request, message)
    return redirect("admin:index")
