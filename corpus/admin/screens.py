"""Admin pages that are not a model's list or form."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest
from django.template.response import TemplateResponse

needs = partial(permission_required, raise_exception=True)


def screen(request: HttpRequest, template: str, title: str, context: dict[str, Any]) -> TemplateResponse:
    context = {**admin.site.each_context(request), "title": title, **context}
    return TemplateResponse(request, f"admin/corpus/{template}.html", context)
