import logging
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from authlib.common.errors import AuthlibBaseError
from authlib.integrations.django_client import OAuth
from django.conf import settings
from django.contrib import auth, messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET
from requests import RequestException

from .accounts import account_for

logger = logging.getLogger(__name__)

# Groups are read at sign-on, so this is how long a right outlasts its group.
SESSION = timedelta(hours=10)
PATIENCE_SECONDS = 10


def _with_provider(view: Callable[[HttpRequest, Any], HttpResponse]) -> Callable[..., HttpResponse]:
    @never_cache
    @require_GET
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if not settings.OIDC_ISSUER:
            raise Http404
        provider = OAuth().register(
            "campus",
            client_id=settings.OIDC_CLIENT_ID,
            client_secret=settings.OIDC_CLIENT_SECRET,
            server_metadata_url=f"{settings.OIDC_ISSUER.rstrip('/')}/.well-known/openid-configuration",
            client_kwargs={
                "scope": f"openid {settings.OIDC_SCOPES}",
                "code_challenge_method": "S256",
                "default_timeout": PATIENCE_SECONDS,
            },
        )
        try:
            return view(request, provider)
        except (AuthlibBaseError, RequestException) as error:
            logger.warning("Sign-on failed: %s", str(error)[:300])
            return _refuse(request, "The campus sign-on did not complete. Try again, or use a local account.")

    return guarded


@_with_provider
def begin(request: HttpRequest, provider: Any) -> HttpResponse:
    wanted = request.GET.get("next", "")
    request.session["after sign-on"] = wanted if url_has_allowed_host_and_scheme(wanted, None) else ""
    base = settings.BRONCOBOT_URL or request.build_absolute_uri("/")
    return provider.authorize_redirect(request, base.rstrip("/") + reverse("sign-on-done"))


@_with_provider
def finish(request: HttpRequest, provider: Any) -> HttpResponse:
    token = provider.authorize_access_token(request)
    if not (claims := token.get("userinfo")):  # those of the ID token, which Authlib has checked
        raise AuthlibBaseError("no_id_token")
    if settings.OIDC_GROUPS_CLAIM not in claims and "userinfo_endpoint" in provider.server_metadata:
        claims = {**provider.userinfo(token=token), **claims}
    if not (user := account_for(claims)):
        return _refuse(request, "Your campus account has no access here. Ask the site's administrator.")
    wanted = request.session.pop("after sign-on", "")
    auth.login(request, user, "django.contrib.auth.backends.ModelBackend")
    request.session.set_expiry(timezone.now() + SESSION)
    return HttpResponseRedirect(wanted or reverse("admin:index"))


def _refuse(request: HttpRequest, why: str) -> HttpResponse:
    messages.error(request, why)
    return redirect("admin:login")
