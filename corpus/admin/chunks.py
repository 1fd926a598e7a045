from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from unfold.decorators import display

from corpus.models import Chunk, Document, State
from corpus.rendering import as_html

from . import listing
from .screens import ReadOnlyAdmin


@admin.register(Chunk)
class ChunkAdmin(ReadOnlyAdmin):
    list_display = ["source", "heading", "preview", "origin", "state", "checked"]
    list_filter = ["document__origin", "document__state"]
    list_per_page = 25
    ordering = ["-document_id", "position"]
    search_fields = ["text"]
    search_help_text = 'Words, or a "whole phrase"'
    show_facets = admin.ShowFacets.NEVER
    fields = readonly_fields = ["document", "section", "page", "passage"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Chunk]:
        documents = Document.objects.defer("source", "text", "links")
        return (
            super()
            .get_queryset(request)
            .exclude(document__state=State.DELETED)
            .prefetch_related(Prefetch("document", documents))
        )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Chunk], search_term: str
    ) -> tuple[QuerySet[Chunk], bool]:
        if not (words := listing.search_words(search_term)):
            return queryset, False
        named = Document.objects.filter(listing.containing(words, "title", "url")).values_list(
            "pk", flat=True
        )
        found = Q(pk__in=listing.matching_chunks(request, words, "pk")) | Q(document__in=list(named))
        return queryset.filter(found), False

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        changelist = super().get_changelist_instance(request)
        for chunk in changelist.result_list:
            chunk.sought = next(iter(listing.search_words(changelist.query)), "")
        return changelist

    @display(description="Document")
    def source(self, chunk: Chunk) -> str:
        return listing.title_and_address(chunk.document)

    @display(description="Section")
    def heading(self, chunk: Chunk) -> str:
        page = f" (page {chunk.page})" if chunk.page else ""
        return format_html('<span class="row-section">{}{}</span>', chunk.section[-120:], page)

    @display(description="Preview")
    def preview(self, chunk: Chunk) -> str:
        return listing.preview(chunk.text[chunk.overlap :], around=getattr(chunk, "sought", ""))

    @display(description="Origin", label=listing.ORIGIN_BADGES)
    def origin(self, chunk: Chunk) -> str:
        return chunk.document.get_origin_display()

    @display(description="State", label=listing.STATE_BADGES)
    def state(self, chunk: Chunk) -> str:
        return chunk.document.get_state_display()

    @display(description="Last checked")
    def checked(self, chunk: Chunk) -> str:
        return listing.last_checked(chunk.document)

    @display(description="Text")
    def passage(self, chunk: Chunk) -> str:
        return format_html('<div class="document-text">{}</div>', as_html(chunk.text))
