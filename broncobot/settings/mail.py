"""Outgoing mail, from one address: smtp+tls://user:password@host:587?from=ask@example.edu"""

from urllib.parse import parse_qs, unquote, urlsplit

from .base import BRONCOBOT_URL
from .environment import url

_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}

EMAIL_URL = url("EMAIL_URL", "smtp+tls://user:password@host:587?from=ask@example.edu", *_PORTS)
_server = urlsplit(EMAIL_URL)
EMAIL_HOST = _server.hostname or "localhost"
EMAIL_PORT = _server.port or _PORTS.get(_server.scheme, 25)
EMAIL_HOST_USER = unquote(_server.username or "")
EMAIL_HOST_PASSWORD = unquote(_server.password or "")
EMAIL_USE_TLS = _server.scheme == "smtp+tls"
EMAIL_USE_SSL = _server.scheme == "smtp+ssl"
EMAIL_TIMEOUT = 30
_sender = parse_qs(_server.query).get("from")
DEFAULT_FROM_EMAIL = _sender[0] if _sender else f"no-reply@{urlsplit(BRONCOBOT_URL).hostname or 'localhost'}"
