"""Page addresses, and which spellings of them mean the same page."""

import re
from functools import lru_cache
from itertools import accumulate
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

MAX_URL_LENGTH = 2000
INDEX_FILE = re.compile(r"/(index|default)\.(s?html?|php|aspx?)$")
TRACKING_PARAMETER = re.compile(r"utm_.*|fbclid|gclid|_ga|_gl")


@lru_cache(maxsize=20_000)
def is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname) and len(url.encode()) <= MAX_URL_LENGTH


@lru_cache(maxsize=20_000)
def page_key(url: str) -> str:
    """The address without scheme, `www`, letter case, `~`, index file, fragment or tracking parameters."""
    parts = urlsplit(url.strip() if "//" in url[:8] else f"//{url.strip()}")
    host = re.sub(r"^www\.|:(80|443)$", "", parts.netloc.lower())
    path = re.sub(r"/+~?", "/", unquote(parts.path).replace("\0", "").lower())
    pairs = parse_qsl(parts.query, keep_blank_values=True)
    query = urlencode(sorted(pair for pair in pairs if not TRACKING_PARAMETER.fullmatch(pair[0])))
    return host + INDEX_FILE.sub("", path).rstrip("/") + (f"?{query}" if query else "")


def host_of(key: str) -> str:
    return re.split(r"[/?#]", key, maxsplit=1)[0]


def is_under(key: str, prefix_key: str) -> bool:
    return key == prefix_key or key.startswith((f"{prefix_key}/", f"{prefix_key}?", f"{prefix_key}#"))


def awkwardness(url: str) -> tuple[bool, bool, int, str]:
    """Sorts the spellings of an address, the best to show first."""
    return ("~" in unquote(url), not url.startswith("https:"), len(url), url)


def folders_above(key: str) -> list[str]:
    """The host, each folder, and last the page itself."""
    return list(accumulate(key.partition("?")[0].split("/"), lambda above, name: f"{above}/{name}"))
