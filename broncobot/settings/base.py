import gc
import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from broncobot.postgres import EmbeddedPostgres

from . import environment
from .environment import HOME, env, number, stored_secret_key, url

# Before NumPy loads. Its products here are small, and its threads would spin on a core that an answer needs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(30_000)  # at Python's default of 700, collections slow every start and migration

BRONCOBOT_HOME = HOME
UNREADABLE_SETTINGS = environment.UNREADABLE_SETTINGS
SECRET_KEY_IS_GIVEN = bool(env.str("SECRET_KEY", ""))
SECRET_KEY = env.str("SECRET_KEY", "") or stored_secret_key()
DEBUG = False
PORT = number("PORT", 8000, most=65535)
ADMIN_PASSWORD = env.str("ADMIN_PASSWORD", "")

BRONCOBOT_URL = url("BRONCOBOT_URL", "https://ask.example.edu", "https", "http")
_public = urlsplit(BRONCOBOT_URL)
_hosts = ["localhost", "127.0.0.1", "[::1]", _public.hostname, *env.list("ALLOWED_HOSTS", default=[])]
ALLOWED_HOSTS = [host.strip() for host in _hosts if host]
CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc.lower()}"] if BRONCOBOT_URL else []
if _public.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^api/health$"]  # probes do not come through the proxy
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These ask for HSTS on every name under this one, which are other people's sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

DATABASE_URL = url("DATABASE_URL", "postgresql://user:password@host:5432/name", "postgresql", "postgres")
_database: dict[str, Any] = (
    env.db_url_config(DATABASE_URL) if DATABASE_URL else EmbeddedPostgres(HOME).django_settings()
)
_database["ENGINE"] = "broncobot.database"
# The pool doubles its pause between tries, so left alone it would notice the end of an outage minutes late.
_database.setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 12, "reconnect_timeout": 30}
_database["OPTIONS"].setdefault("connect_timeout", 10)
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "broncobot",
    "unfold",
    "unfold.contrib.filters",
    "unfold.contrib.forms",
    "django.contrib.admin.apps.SimpleAdminConfig",  # urls.py loads the admin, so only web servers do
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "rest_framework",
    "drf_spectacular",
    "corpus",
    "campus",
    "scraper",
    "helpdesk",
    "chat",
    "analytics",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "broncobot.pages.static.StaticFilesMiddleware",
    "broncobot.pages.security.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "broncobot.urls"
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LOCALE_PATHS = [Path(__file__).parents[1] / "locale"]

# A wheel carries the templates inside the broncobot package, where APP_DIRS finds them.
_checkout = Path(__file__).resolve().parents[2]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_checkout / "templates"] if (_checkout / "manage.py").exists() else [],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "broncobot.logs.JsonFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
}
