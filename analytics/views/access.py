from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib.admin.views.decorators import staff_member_required
from django.http import HttpRequest, JsonResponse
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.views.decorators.cache import never_cache

from campus.models import Profile

View = Callable[..., HttpResponseBase]


def for_staff(view: View) -> View:
    """Also shows times as the campus keeps them."""

    @wraps(view)
    def in_campus_time(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        with timezone.override(Profile.current().zone):
            return view(request, **kwargs)

    return never_cache(staff_member_required(in_campus_time))


def refusal(form: forms.Form) -> JsonResponse:
    return JsonResponse({"detail": "The query is not valid.", "errors": form.errors}, status=400)
