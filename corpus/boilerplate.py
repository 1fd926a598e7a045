"""Learns a site's navigation and footer from the lines that repeat, and takes them off a page.

Repetition alone is not enough to drop a line: "## Office hours" stands on every faculty page. A line
goes only where navigation lives: above the page's title, in the closing run, or in a run of links.
"""

import hashlib
import re
from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, takewhile

from .markup import HEADING, IMAGE, LINK, PAGE_BREAK, plain

LOCAL_PAGES = 3
COMMON_PAGES = 40
SITE_WIDE_PAGES = 4
SITE_WIDE_SHARE = 0.3
MENU_LINKS = 4
PANEL_LINES = 8
LABEL_CHARS = 80
PROSE_CHARS = 200
CONTROL = re.compile(
    r"\W*((expand|collapse)\W+(collapse\W+)?all\b.{0,30}|(back|return) to top"
    r"|skip to [\w ]{1,25}|previous|next|close)\W*",
    re.IGNORECASE,
)
ITEM = re.compile(r"\s*(?:[*+-]|\d\.) ")
TARGETS = re.compile(r"\]\([^()]*+\)")
CONTACT = re.compile(r"mailto:|tel:|\w@\w|\d{3}[-. ]\d{4}\b")


def line_hash(line: str) -> int:
    return int.from_bytes(hashlib.blake2b(line.strip().encode(), digest_size=8).digest())


def pack(hashes: Iterable[int]) -> bytes:
    return array("Q", sorted(hashes)).tobytes()


def unpack(packed: bytes) -> frozenset[int]:
    return frozenset(array("Q", packed))


def logical_lines(markdown: str) -> list[str]:
    """The lines of a page, with a link that wraps over several of them put on one."""
    return LINK.sub(lambda link: link[0].replace("\n", " "), markdown).split("\n")


@lru_cache(maxsize=20_000)
def only_links(line: str) -> bool:
    return "](" in line and not any(map(str.isalnum, LINK.sub("", IMAGE.sub("", line))))


@dataclass(frozen=True)
class Stripped:
    markdown: str
    site: str
    """The name that the page's menu gives its part of the site."""
    menus: str
    """The menus of that part, which say what its pages are called."""


@dataclass(frozen=True)
class Boilerplate:
    local: frozenset[int] = frozenset()
    common: frozenset[int] = frozenset()
    site_wide: frozenset[int] = frozenset()

    @classmethod
    def learn(cls, pages: Iterable[str]) -> "Boilerplate":
        counts: Counter[int] = Counter()
        seen = set()
        for markdown in pages:
            # Copies of one page, whose relative links may differ, must not make its text look repeated.
            if (words := hash(TARGETS.sub("", markdown))) not in seen:
                seen.add(words)
                counts.update(map(line_hash, {line.strip() for line in logical_lines(markdown)} - {""}))
        most = max(SITE_WIDE_PAGES, SITE_WIDE_SHARE * len(seen))
        return cls(
            frozenset(line for line, pages in counts.items() if pages >= LOCAL_PAGES),
            frozenset(line for line, pages in counts.items() if pages >= COMMON_PAGES),
            frozenset(line for line, pages in counts.items() if pages >= most),
        )

    def strip(self, markdown: str) -> Stripped:
        lines = logical_lines(markdown)
        filled = [n for n, line in enumerate(lines) if line.strip() and not PAGE_BREAK.match(line)]
        hashes = {n: line_hash(lines[n]) for n in filled}
        local = {n for n in filled if hashes[n] in self.local}
        site_wide = {n for n in local if hashes[n] in self.site_wide}

        title, site = "", ""
        if _opens_with_window_title(lines, filled, site_wide):
            title, site = _title_and_site(lines[filled[0]])
            lines[filled.pop(0)] = ""
        start = _content_start(lines, filled, local, site_wide)
        header = [
            n for n in filled if n < start and (n in site_wide or (n in local and _fits_a_menu(lines[n])))
        ]
        body = [n for n in filled if n >= start]
        dropped = {*header, *_footer(lines, body, local, site_wide), *_side_menus(lines, body, local)}
        dropped.update(_panels(lines, body, {n for n in local if hashes[n] in self.common}))
        controls = {n for n in local - dropped if _is_control(lines[n])}
        dropped.update(_template_runs(body, site_wide), _trail(lines, filled, start, local) if title else [])
        kept = "\n".join(line for n, line in enumerate(lines) if n not in dropped and n not in controls)
        return Stripped(
            markdown=f"# {title}\n\n{kept}" if title and not kept.lstrip().startswith("# ") else kept,
            site=site or _site_name(lines[n] for n in header if n not in site_wide),
            menus="\n".join(lines[n] for n in sorted(dropped - site_wide)),
        )


@lru_cache(maxsize=20_000)
def _fits_a_menu(line: str) -> bool:
    return only_links(line) or (len(plain(line)) < PROSE_CHARS and line.count("|") < 3)


def _is_control(line: str) -> bool:
    return len(line) < 2 * LABEL_CHARS and bool(CONTROL.fullmatch(plain(line)))


def _opens_with_window_title(lines: list[str], filled: list[int], site_wide: set[int]) -> bool:
    """Some converters put the browser's title first, as a heading above the menus."""
    menus = site_wide.intersection(filled[1 : 1 + 2 * MENU_LINKS])
    return len(menus) >= MENU_LINKS and lines[filled[0]].startswith("# ")


def _trail(lines: list[str], filled: list[int], start: int, local: set[int]) -> list[int]:
    """Around the title: the menu's entry for this page, and breadcrumbs. Both differ from page to page."""
    above = [n for n in filled if n < start and (only_links(lines[n]) or _is_short_item(lines[n]))]
    below = (n for n in filled if n > start or (n == start and not lines[n].startswith("# ")))
    return [*above, *takewhile(lambda n: n in local and _fits_a_menu(lines[n]), below)]


def _is_short_item(line: str) -> bool:
    return bool(ITEM.match(line)) and len(plain(line)) < LABEL_CHARS


def _title_and_site(window_title: str) -> tuple[str, str]:
    """It names the page, then ever larger parts of the site."""
    text = plain(window_title).strip("# |")
    names = text.split("|") if "|" in text else re.split(r" [-–—<»:]+ (?!.* [-–—<»:]+ )", text)
    return names[0].strip(), names[1].strip() if len(names) > 1 else ""


def _content_start(lines: list[str], filled: list[int], local: set[int], site_wide: set[int]) -> int:
    """The page's title if mostly repeated lines lead up to it, or else its first line of its own."""
    titles = (n for n in filled if lines[n].startswith("# ") and n not in site_wide)
    title = next((n for n in titles if not (n in local and only_links(lines[n]))), None)
    if title is not None:
        own_text = sum(len(plain(lines[n])) for n in filled if n < title and n not in local)
        if own_text < 5 * PROSE_CHARS:
            return title
    if not site_wide & set(filled[:MENU_LINKS]):
        return 0
    return next((n for n in filled if n not in local or HEADING.match(lines[n])), len(lines))


def _footer(lines: list[str], body: list[int], local: set[int], site_wide: set[int]) -> list[int]:
    footer = []
    for n in reversed(body[1:]):
        if not (n in site_wide or (n in local and _states_nothing(lines[n]))):
            break
        footer.append(n)
    return footer


def _states_nothing(line: str) -> bool:
    bare = only_links(line) or HEADING.match(line) or not any(map(str.isalnum, line))
    return bool(bare) and not CONTACT.search(line)


def _panels(lines: list[str], body: list[int], common: set[int]) -> list[int]:
    """Long runs of short lines that many pages share, such as a search box or a sharing bar."""
    runs = (list(run) for shared, run in groupby(body[1:], common.__contains__) if shared)
    panels = (
        run for run in runs if len(run) >= PANEL_LINES and not any(CONTACT.search(lines[n]) for n in run)
    )
    return [n for run in panels for n in run if _fits_a_menu(lines[n])]


def _template_runs(body: list[int], site_wide: set[int]) -> list[int]:
    """The site's own frame, where a line of the page's own follows it and so hides it from `_footer`."""
    runs = (list(run) for shared, run in groupby(body[1:], site_wide.__contains__) if shared)
    return [n for run in runs if len(run) >= PANEL_LINES for n in run]


def _side_menus(lines: list[str], body: list[int], local: set[int]) -> list[int]:
    def is_item(n: int) -> bool:
        return n in local and only_links(lines[n]) and not CONTACT.search(lines[n])

    runs = (list(run) for items, run in groupby(body, is_item) if items)
    return [n for run in runs if len(run) >= MENU_LINKS for n in run]


def _site_name(header: Iterable[str]) -> str:
    """A part of a site opens its menu with its name, as plain text or as a logo that links home."""
    for line in map(str.strip, header):
        if ITEM.match(line):
            break
        name = plain(line.replace("[![", "[[") if line.startswith("[![") else line)
        name = plain(name).strip("# ")
        if 2 < len(name) < LABEL_CHARS and not CONTROL.fullmatch(name) and name.lower() != "menu":
            return name
    return ""
