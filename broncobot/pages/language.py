"""The language of the chat's controls."""

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

from chat.models import Answer


def in_language_of(request: HttpRequest, answer: Answer | None = None) -> translation.override:
    """That of the student's last message. Before the first, the one that the page or the browser asks for."""
    asked_for = request.GET.get("language", "")
    if answer:
        return translation.override(answer.language)
    is_known = asked_for in dict(settings.LANGUAGES)
    return translation.override(asked_for if is_known else translation.get_language_from_request(request))
