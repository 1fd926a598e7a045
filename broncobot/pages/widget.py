"""The chat on another site: a small loader, and the frame that it opens."""

import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from campus.models import Profile
from campus.origins import allowed_origins
from chat.safety import contacts

from .colours import text_on
from .conversations import blank_chat
from .language import in_language_of
from .security import HEADER, strict_policy


@require_safe
@cache_control(max_age=300)
def loader(request: HttpRequest) -> HttpResponse:
    profile = Profile.current()
    config = {
        "name": profile.assistant_name,
        "background": profile.primary_colour,
        "text": text_on(profile.primary_colour),
        "accent": profile.accent_colour,
        "origins": allowed_origins(profile.widget_origins),
        "contacts": [{"phone": c.phone, "dial": c.dial, "name": c.name} for c in contacts.current()],
    }
    return render(
        request, "pages/widget.js", {"config": json.dumps(config)}, "text/javascript; charset=utf-8"
    )


@require_safe
@xframe_options_exempt
@cache_control(no_cache=True)
def frame(request: HttpRequest) -> HttpResponse:
    profile = Profile.current()
    # Rendered without the request, so that no form asks for a CSRF cookie.
    with in_language_of(request):
        response = render(None, "pages/chat/widget.html", blank_chat() | {"campus": profile})
    response[HEADER] = strict_policy(["'self'", *allowed_origins(profile.widget_origins)])
    return response
