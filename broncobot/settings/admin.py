"""The admin: its look, and who may log in."""

from datetime import timedelta

from .base import MIDDLEWARE
from .environment import UNREADABLE_SETTINGS, env, url

MIDDLEWARE.extend(["broncobot.admin.confining.ReachMiddleware", "broncobot.admin.middleware.AdminMiddleware"])

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "helpdesk.reach.OfficeLimits",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"

OIDC_ISSUER = url("OIDC_ISSUER", "https://login.example.edu", "https", "http")
OIDC_CLIENT_ID = env.str("OIDC_CLIENT_ID", "")
OIDC_CLIENT_SECRET = env.str("OIDC_CLIENT_SECRET", "")
OIDC_SCOPES = env.str("OIDC_SCOPES", "") or "profile email"
OIDC_GROUPS_CLAIM = env.str("OIDC_GROUPS_CLAIM", "") or "groups"
if OIDC_ISSUER and not OIDC_CLIENT_ID:
    UNREADABLE_SETTINGS["OIDC_CLIENT_ID"] = "Set it to the id that the provider gave this site."

# One name from one address: a stranger's guesses lock out neither the real editor nor a shared network.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_CLIENT_IP_CALLABLE = "broncobot.admin.lockouts.disguised_address"
AXES_USERNAME_CALLABLE = "broncobot.admin.lockouts.username_tried"
AXES_LOCKOUT_TEMPLATE = "admin/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_VERBOSE = False

UNFOLD = {
    "SITE_SYMBOL": "school",
    "SITE_FAVICONS": [{"rel": "icon", "type": "image/svg+xml", "href": "/favicon.svg"}],
    "GLOBAL_CALLBACK": "broncobot.admin.look.campus_look",
    "DASHBOARD_CALLBACK": "broncobot.admin.home.home",
    "SIDEBAR": {"navigation": "broncobot.admin.sidebar.navigation"},
    "STYLES": ["/static/corpus/admin.css", "/static/corpus/text.css"],
}
