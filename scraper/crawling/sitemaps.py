"""Reads sitemaps, their indexes, and the robots.txt lines that name them."""

import re
from zlib import error as ZlibError

from lxml.etree import LxmlError
from scrapy.utils.gz import gunzip
from scrapy.utils.sitemap import Sitemap, sitemap_urls_from_robots

from corpus.page import UnreadableError
from scraper.fetching import MAX_BYTES, Reply
from scraper.scope import absolute

ROOT_ELEMENT = re.compile(rb"<(\w+:)?(urlset|sitemapindex)\b")


def is_sitemap(reply: Reply) -> bool:
    return reply.status == 200 and bool(ROOT_ELEMENT.search(reply.body[:2000]))


def named_by_robots(reply: Reply) -> list[str]:
    """With none named, the usual place is worth a try."""
    named = sitemap_urls_from_robots(reply.body) if reply.status == 200 else ()
    return [url for link in list(named) or ["/sitemap.xml"] if (url := absolute(link, reply.url))]


def read(reply: Reply) -> tuple[list[str], bool]:
    """The URLs listed, and whether they are sitemaps themselves."""
    try:
        body = gunzip(reply.body, max_size=MAX_BYTES) if reply.body.startswith(b"\x1f\x8b") else reply.body
        if not ROOT_ELEMENT.search(body[:2000]):
            raise UnreadableError("It is not a sitemap.")
        sitemap = Sitemap(body.lstrip())
        urls = [url for entry in sitemap if (url := absolute(entry["loc"], reply.url))]
    except (ValueError, OSError, EOFError, ZlibError, LxmlError, StopIteration) as error:
        raise UnreadableError("The sitemap is damaged or too large.") from error
    return urls, sitemap.type == "sitemapindex"
