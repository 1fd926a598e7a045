"""The campus's colours and logo, as files that the pages link to."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from campus.models import Profile

from .colours import palettes


@require_safe
@conditional_page
@cache_control(no_cache=True)
def theme(request: HttpRequest) -> HttpResponse:
    profile = Profile.current()
    light, dark = palettes(profile.primary_colour, profile.accent_colour)
    return render(request, "pages/theme.css", {"light": light, "dark": dark}, "text/css")


@require_safe
@conditional_page
@cache_control(no_cache=True)
def logo(request: HttpRequest) -> HttpResponse:
    profile = Profile.current()
    if not profile.logo_type:
        raise Http404
    return HttpResponse(bytes(profile.logo), profile.logo_type)


@require_safe
@cache_control(max_age=3600)
def favicon(request: HttpRequest) -> HttpResponse:
    profile = Profile.current()
    light, _ = palettes(profile.primary_colour, profile.accent_colour)
    colours = {"background": light["brand"], "bubble": light["on-brand"]}
    return render(request, "pages/favicon.svg", colours, "image/svg+xml")
