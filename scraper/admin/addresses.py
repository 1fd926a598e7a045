from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from corpus.admin.screens import ReadOnlyAdmin
from scraper.models import Address


@admin.register(Address)
class AddressAdmin(ReadOnlyAdmin):
    list_display = ["url", "verdict", "reason", "scraper", "checked_at"]
    list_filter = ["scraper", "verdict"]
    list_select_related = ["scraper"]
    list_per_page = 50
    search_fields = ["url"]
    fields = ["url", "scraper", "verdict", "reason", "found_on", "checked_at", "document"]

    class Media:
        css = {"all": ["scraper/admin.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Address]:
        return super().get_queryset(request).defer("links")
