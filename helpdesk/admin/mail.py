from django.contrib import admin
from unfold.admin import ModelAdmin

from corpus.admin.screens import ReadOnlyAdmin
from helpdesk.models import AlertRecipient, Mail


@admin.register(Mail)
class MailAdmin(ReadOnlyAdmin):
    list_display = fields = ["created_at", "to", "subject", "state", "tries", "error"]
    list_display_links = None
    list_filter = ["state"]
    ordering = ["-pk"]


@admin.register(AlertRecipient)
class AlertRecipientAdmin(ModelAdmin):
    list_display = ["name", "email"]
