"""Dresses every admin page in the campus's name and colour, and adds the notices."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from unfold.settings import CONFIG_DEFAULTS

from broncobot.pages.colours import BLACK, WHITE, mix, readable
from campus.models import Profile
from corpus.models import VectorSpace

# How far each of the theme's shades is from the campus's own colour, which is shade 600.
LIGHTER = {"50": 0.95, "100": 0.88, "200": 0.76, "300": 0.62, "400": 0.52, "500": 0.4}
DARKER = {"600": 0.0, "700": 0.15, "800": 0.3, "900": 0.45, "950": 0.65}


def campus_look(request: HttpRequest) -> dict[str, Any]:
    profile = Profile.current()
    colour = readable(profile.primary_colour, WHITE)
    shades = {name: mix(colour, WHITE, share) for name, share in LIGHTER.items()}
    shades |= {name: mix(colour, BLACK, share) for name, share in DARKER.items()}
    return {
        "site_title": profile.assistant_name,
        "site_header": profile.assistant_name,
        "site_subheader": profile.name,
        "has_sign_on": bool(settings.OIDC_ISSUER),
        "colors": {**CONFIG_DEFAULTS["COLORS"], "primary": shades},
        "failing_embedders": VectorSpace.objects.exclude(error="") if request.user.is_staff else (),
    }
