"""Which URLs a scraper follows."""

import fnmatch
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import PurePosixPath
from urllib.parse import unquote, urljoin, urlsplit, urlunsplit

from w3lib.url import safe_url_string

from corpus.addresses import host_of, is_web_address, page_key

SESSION_PARAMETER = re.compile(
    r"(jsessionid|phpsessid|aspsessionid\w*|session_?id|cfid|cftoken)=", re.IGNORECASE
)
PATH_SESSION = re.compile(r";jsessionid=[^/]*", re.IGNORECASE)
NOT_PAGES = re.compile(
    r"\.(jpe?g|png|gif|svg|webp|avif|ico|bmp|tiff?|eps|psd|mp[34]|m4[av]|mov|avi|wmv|wav|webm|css|js|json|woff2?|ttf"
    r"|zip|gz|tar|rar|7z|exe|dmg|msi|iso|ics|vcf|rss|atom|docx?|xls[xm]?|csv|pp[st]x?|rtf|epub)"
)


def absolute(link: str, base: str = "") -> str:
    """The link as a URL to request, without fragment, user name or session id; "" if it is no web address."""
    try:
        link = link.strip()
        # Most links on a page are the site's menus, which resolve alike on every page.
        if base and link.startswith(("/", "http://", "https://")):
            base = "/".join(base.split("/", 3)[:3])
        return _absolute(link, base)
    except ValueError:
        return ""


@lru_cache(maxsize=20_000)
def _absolute(link: str, base: str) -> str:
    parts = urlsplit(safe_url_string(urljoin(base, link)))
    host = parts.netloc.rpartition("@")[2].lower()
    query = "&".join(pair for pair in parts.query.split("&") if not SESSION_PARAMETER.match(pair))
    url = urlunsplit((parts.scheme, host, PATH_SESSION.sub("", parts.path) or "/", query, ""))
    return url if is_web_address(url) and parts.port != 0 and url.isascii() and url.isprintable() else ""


class Glob:
    """`*` stands for anything. Written as a full URL, a pattern names hosts as well as paths."""

    def __init__(self, text: str) -> None:
        self.text = text
        _, has_scheme, address = text.lower().rpartition("://")
        address = address.removeprefix("www.")
        self.hosts = _compile(host_of(address)) if has_scheme else None
        self.pattern = _compile(unquote(address))

    def matches(self, url: str) -> bool:
        address = unquote(url.partition("://")[2]).lower().removeprefix("www.")
        host, _, path = address.partition("/")
        if self.hosts and not self.hosts.match(host):
            return False
        spellings = [address] if self.hosts else [address, f"/{path}", path]
        return any(self.pattern.match(each) or self.pattern.match(f"{each}/") for each in spellings)


def _compile(glob: str) -> re.Pattern[str]:
    """`?` and `[` are ordinary characters in a URL."""
    return re.compile(fnmatch.translate(re.sub(r"[?\[]", r"[\g<0>]", glob)))


class Scope:
    def __init__(self, seeds: Iterable[str], include: Iterable[str], exclude: Iterable[str]) -> None:
        self.seeds = {page_key(url) for url in seeds}
        self.hosts = {host_of(key) for key in self.seeds}
        self.include = [Glob(text) for text in include]
        self.exclude = [Glob(text) for text in exclude]

    def has_host_of(self, url: str) -> bool:
        host = host_of(page_key(url))
        return host in self.hosts or any(glob.hosts and glob.hosts.match(host) for glob in self.include)

    def objection(self, url: str) -> str:
        """Why the URL is not followed, or "" if it is."""
        if page_key(url) in self.seeds:
            return ""
        if objection := self.objection_to_part(url):
            return objection
        suffix = PurePosixPath(urlsplit(url).path).suffix.lower()
        if NOT_PAGES.fullmatch(suffix):
            return f"Crawls read web pages and PDFs, not {suffix} files."
        # Sites keep their PDFs in a folder of their own, far from the pages that link to them.
        if self.include and suffix != ".pdf" and not any(glob.matches(url) for glob in self.include):
            return "It matches no include pattern."
        return ""

    def objection_to_part(self, url: str) -> str:
        """The same for a page's scripts and data, which no include pattern is written for."""
        if not self.has_host_of(url):
            return "It is on another site."
        if glob := next((glob for glob in self.exclude if glob.matches(url)), None):
            return f"It matches the exclude pattern {glob.text}"
        return ""
