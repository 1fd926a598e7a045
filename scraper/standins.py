"""Recognises what servers send, with status 200, in place of a page. Only short pages are suspected."""

import re

from lxml import etree

from corpus.cleaning import LOGIN_TITLE
from corpus.markup import plain
from corpus.readers.html import parse
from corpus.readers.html.pruning import words_of
from corpus.readers.html.rendering import PLACEHOLDER

from .models import Verdict

SHORT_PAGE_CHARS = 600
EMPTY_PAGE_CHARS = 200
SOFT_404 = (Verdict.SOFT_404, "It says that the page was not found, though the server answered 200.")
# A whole title or heading, or a part set off by punctuation: "Room 404" and "HIST 404" are real pages.
NOT_FOUND_HEADING = re.compile(
    r"(^|[|:!–—-] )\W*((error )?404( error)?|(404\W+)?((page|file|content) )?not found"
    r"|(th(is|at|e) )?page ((does not|doesn.t) exist|(can|could) ?(not|n?.t) be found)"
    r"|nothing (was )?(found|here))\W*($| [|(–—-]|: )",
    re.IGNORECASE,
)
NOT_FOUND_TEXT = re.compile(
    r"\b(page|url)\b[^.\n]{0,50}((not|n.t) (be )?found|(not|n.t) exist|no longer (exists|available))"
    r"|(not|n.t) (seem to )?find (the|that|this) page",
    re.IGNORECASE,
)
OUTAGE_TEXT = re.compile(
    r"\b(site|website|page|server|we)\b[^.\n]{0,30}\b((down for|under|undergoing) (\w+ )?maintenance"
    r"|temporarily unavailable)|^\W*(service (temporarily )?unavailable|(under|down for) maintenance)\W*$",
    re.IGNORECASE | re.MULTILINE,
)
ASKS_FOR_JAVASCRIPT = re.compile(
    r"(enable|requires?|needs?|turn on|without) javascript"
    r"|javascript (is |must be )?(required|disabled|enabled)|^\W*loading\W*$",
    re.IGNORECASE | re.MULTILINE,
)
# A firewall's reply has none of the site's menus, and gives a number to quote or a puzzle to solve.
BARE_PAGE_LINKS = 3
REFERENCE = re.compile(
    r"\b(id|ref|reference|incident)\b[^\n\d]{0,15}(?=[a-f.-]*\d)[\da-f][\da-f.-]{7}", re.IGNORECASE
)
REFUSAL = re.compile(
    r"\b(rejected|blocked|denied|forbidden|unsuccessful|not a (ro)?bot|are (a )?human)\b", re.IGNORECASE
)
PUZZLE = re.compile(r"captcha|turnstile|challenge-(form|platform|running)", re.IGNORECASE)

# A login box in the site's frame does not make a page a login wall.
IN_CONTENT = "[not(ancestor::header or ancestor::nav or ancestor::footer or ancestor::aside)]"
PASSWORD_FIELDS = (
    "//input[translate(@type, 'PASWORD', 'pasword') = 'password' or contains(@autocomplete, 'username')]"
    + IN_CONTENT
)
# The first step of a sign-in asks for a name alone, or has only a button.
FORMS = f"//form{IN_CONTENT}[not(@role='search' or .//input[@type='search' or @name='q' or @name='s'])]"
EMPTY_MOUNTS = "//*[@id='root' or @id='app' or @id='__next' or self::app-root][not(normalize-space())]"
SHOWN_TEXT = "//body//text()[normalize-space()][not(parent::script or parent::style)]"


def headings_of(root: etree._Element) -> list[str]:
    return [words_of(next(root.iter(tag), None))[:200] for tag in ("title", "h1")]


def recognise(html: str, headings: list[str], markdown: str) -> tuple[Verdict, str] | None:
    if len(markdown) > 20 * SHORT_PAGE_CHARS:
        return None
    text = plain(markdown).strip()
    if len(text) < 3 * SHORT_PAGE_CHARS and any(map(NOT_FOUND_HEADING.search, headings)):
        return SOFT_404
    if len(text) > 2 * SHORT_PAGE_CHARS:
        return None
    root = parse(html)  # again, since reading a page prunes its scripts and forms
    if _is_from_a_firewall(root, html, headings, text):
        return Verdict.FAILED, "A firewall or a check for robots answered in the page's place."
    if len(text) > SHORT_PAGE_CHARS:
        return None
    if NOT_FOUND_TEXT.search(text):
        return SOFT_404
    if OUTAGE_TEXT.search(text) and not any(map(str.isdigit, text)):  # with a date, it is an announcement
        return Verdict.FAILED, "It says that the site is down."
    if root.xpath(PASSWORD_FIELDS) or (any(map(LOGIN_TITLE.search, headings)) and root.xpath(FORMS)):
        return Verdict.LOGIN, "It is a login form."
    if len(text) < EMPTY_PAGE_CHARS and root.xpath("//script") and _is_shell(root, text):
        return Verdict.JAVASCRIPT, "It needs JavaScript to show its content."
    return None


def _is_from_a_firewall(root: etree._Element, html: str, headings: list[str], text: str) -> bool:
    if len(root.xpath("//a[@href]")) > BARE_PAGE_LINKS:
        return False
    is_plain = not root.xpath("//main | //article | //nav")
    if REFERENCE.search(text) or PUZZLE.search(html):
        return bool(REFUSAL.search(" ".join([*headings, text]))) or (is_plain and not headings[1])
    return is_plain and len(text) < EMPTY_PAGE_CHARS and any(map(REFUSAL.search, headings))


def _is_shell(root: etree._Element, text: str) -> bool:
    notices = [text, *(words_of(notice)[:500] for notice in root.iter("noscript"))]
    if any(map(ASKS_FOR_JAVASCRIPT.search, notices)) or root.xpath(EMPTY_MOUNTS):
        return True
    shown = root.xpath(SHOWN_TEXT)
    return not shown or any(map(PLACEHOLDER.search, shown))
