"""From a page as it was read to the text that is stored."""

import hashlib
import re
from dataclasses import dataclass
from functools import cached_property

from .addresses import is_web_address, page_key
from .boilerplate import Boilerplate
from .headers import with_true_headers
from .markup import HEADING, LINK, PAGE_BREAK, plain, with_absolute_links
from .page import RECOGNISED, RECOGNISED_NOTE, Page
from .seams import without_seams
from .spanned import with_spanned_cells
from .unseen import without_unseen

TITLE_CHARS = 200
STUB_CHARS = 400
SETEXT = re.compile(r"\n\n([^\s|#*<>-][^\n]{0,200}+)\n(={3,}|-{3,})$", re.MULTILINE)
REDIRECT = re.compile(
    r"\W*(redirecting\b|(this|the) (web ?)?(page|site|document) (will|has|is)( now| been| being)? "
    r"(redir\w* you|redir\w* to|moved)"
    r"|you (will be|are being) (automatically )?redirected|loading ?(\.\.\.|…))",
    re.IGNORECASE,
)
LOGIN_TITLE = re.compile(r"\b(sign|log)[ -]?(in|on)\b", re.IGNORECASE)
LOGIN_FORM = re.compile(
    r"\b(javascript|loading|stale request)\b|^\W*password\W*$", re.IGNORECASE | re.MULTILINE
)


@dataclass(frozen=True)
class Cleaned:
    title: str
    site: str
    text: str
    links: dict[str, str]

    @cached_property
    def text_hash(self) -> str:
        """Ignores link targets, which differ between copies of a page in different folders."""
        return hashlib.blake2b(f"{self.title}\n{plain(self.text)}".encode(), digest_size=16).hexdigest()

    def stub_reason(self) -> str:
        """Why the page holds nothing to answer from, or "" if it does."""
        if len(self.text) > 10 * STUB_CHARS:
            return ""
        lines = [line for line in plain(self.text).split("\n") if line and not PAGE_BREAK.match(line)]
        words = "\n".join(lines)
        if not any(map(str.isalnum, words)):
            return "it has no text"
        if len(words) <= STUB_CHARS and REDIRECT.match("\n".join(x for x in lines if not HEADING.match(x))):
            return "it only points to another page"
        if len(words) <= STUB_CHARS and LOGIN_TITLE.search(self.title) and LOGIN_FORM.search(words):
            return "it is a login form"
        return ""


def clean(page: Page, boilerplate: Boilerplate) -> Cleaned:
    markdown = SETEXT.sub(_as_hash_heading, f"\n\n{without_unseen(page.markdown)}")
    stripped = boilerplate.strip(markdown)
    linked = without_seams(with_absolute_links(stripped.markdown, page.url))
    lines = with_true_headers(with_spanned_cells(linked.split("\n")))
    text = "\n".join(line.rstrip() if line.strip(" \t#*+>_.×-") else "" for line in lines)
    text = re.sub(r"\n{3,}", "\n\n", text).strip()
    menus = with_absolute_links(stripped.menus, page.url)
    title = page.title or _first_heading(text) or page.fallback_title
    return Cleaned(
        title=title.removesuffix(RECOGNISED_NOTE)[:TITLE_CHARS]
        + RECOGNISED_NOTE * page.markdown.startswith(RECOGNISED),
        site=(page.site or stripped.site)[:TITLE_CHARS],
        text=text,
        links={
            page_key(link[2]): plain(link[1])[:TITLE_CHARS]
            for link in LINK.finditer(f"{menus}\n{text}")
            if is_web_address(link[2])
        },
    )


def _as_hash_heading(underlined: re.Match[str]) -> str:
    return f"\n\n{'#' if underlined[2][0] == '=' else '##'} {underlined[1]}"


def _first_heading(text: str) -> str:
    found = re.search(r"^# +(.+)", text, re.MULTILINE) or re.search(
        r"^#{2,3} +(.+)", text[:500], re.MULTILINE
    )
    return plain(found[1]).strip() if found else ""
