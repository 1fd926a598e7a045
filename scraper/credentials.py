"""A scraper's secret: encrypted at rest, and bound to the site it was entered for."""

from base64 import b64encode, urlsafe_b64encode
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import orjson
from cryptography.fernet import Fernet, InvalidToken
from django.db import models
from django.utils.crypto import salted_hmac
from w3lib.url import add_or_replace_parameter


class Scheme(models.TextChoices):
    BEARER = "bearer", "Token (Authorization: Bearer)"
    BASIC = "basic", "User name and password"
    COOKIE = "cookie", "Cookie"
    HEADER = "header", "Token in a named header"
    QUERY = "query", "Token in a named URL parameter"


@dataclass(frozen=True)
class Credential:
    scheme: str
    name: str
    secret: str = field(repr=False)
    site: str

    def covers(self, url: str) -> bool:
        """The same scheme, host and port, or the step up from http to https."""
        ours, theirs = urlsplit(self.site), urlsplit(url)
        return ours.netloc.lower() == theirs.netloc.lower() and theirs.scheme in (ours.scheme, "https")

    def sign(self, url: str) -> tuple[str, dict[str, str]]:
        """The address to request and the headers to add."""
        if not self.covers(url):
            return url, {}
        match self.scheme:
            case Scheme.QUERY:
                return add_or_replace_parameter(url, self.name, self.secret), {}
            case Scheme.HEADER:
                return url, {self.name: self.secret}
            case Scheme.COOKIE:
                return url, {"Cookie": self.secret}
            case Scheme.BASIC:
                pair = b64encode(f"{self.name}:{self.secret}".encode()).decode()
                return url, {"Authorization": f"Basic {pair}"}
        return url, {"Authorization": f"Bearer {self.secret}"}


def seal(secret: str, url: str) -> str:
    parts = urlsplit(url)
    return _cipher().encrypt(orjson.dumps([secret, f"{parts.scheme}://{parts.netloc}"])).decode()


def unseal(sealed: str, scheme: str, name: str) -> Credential | None:
    """None if nothing is stored, or it was stored under another SECRET_KEY."""
    try:
        return Credential(scheme, name, *orjson.loads(_cipher().decrypt(sealed)))
    except InvalidToken:
        return None


def _cipher() -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac("scraper credentials", "", algorithm="sha256").digest()))
