from django import template
from django.utils.html import format_html

from campus.models import Profile

register = template.Library()


@register.simple_tag
def campus_profile() -> Profile:
    return Profile.current()


@register.simple_tag
def icon(name: str) -> str:
    """One of the symbols in pages/icons.html."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)
