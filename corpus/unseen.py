"""Takes out of Markdown what its rendered page does not show, or shows as struck out."""

import re

from .markup import LINK, PAGE_BREAK, raised
from .masking import MASKED_LINK, unmasked

FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)\n(?=[\w-]+ ?[:=])((?:(?:[\w-]+ ?[:=]|[ \t#-]).*+\n|\n){1,200}?)\1(?:\n|\Z)"
)
OPENING = re.compile(
    r"(?P<code>^ {0,3}(?P<fence>```|~~~)(?s:.*?)(?:^ {0,3}(?P=fence)|\Z)|`[^`\n]{1,500}+`|\\[<~`])"
    r"|(?P<comment><!--|\{%-? ?comment ?-?%\}|\{/\*)"
    r"|(?P<note>^ {0,3}\[[^\]\n^]{0,40}+\]: *+(?:#|<>)(?:[ \t].*+)?$)"
    r"|(?P<struck>~~(?=[^\s~])(?:[^~\n]|~(?!~)|\n(?!\n)){1,2000}+~~ ?)"
    r"|<sup>(?P<mark>[^<>\n]{1,20})</sup>"
    r"|<(?P<tag>[a-z][a-z\d]*+)(?P<attributes>\s[^<>]{0,1000}+)?>",
    re.MULTILINE | re.IGNORECASE,
)
MAY_HIDE = re.compile(r"<[!a-zA-Z]|~~|\]: *[#<]|\{[%/]")  # far quicker to rule out
COMMENT_ENDS = {
    "<!": re.compile("-->"),
    "{%": re.compile(r"\{%-? ?endcomment ?-?%\}"),
    "{/": re.compile(r"\*/\}"),
}
UNSEEN_TAGS = ("s", "del", "strike", "script", "style", "template")
UNSEEN_STYLE = re.compile(
    r"\shidden(?:[\s=]|$)|display\s*:\s*none|visibility\s*:\s*hidden|line-through", re.IGNORECASE
)


def without_unseen(markdown: str) -> str:
    if front := FRONT_MATTER.match(markdown):
        markdown = markdown[front.end() :]
    if "/cdn-cgi/" in markdown:
        markdown = LINK.sub(_with_address, markdown)
    if not MAY_HIDE.search(markdown):
        return markdown
    kept, place = [], 0
    unclosed: set[str] = set()
    while found := OPENING.search(markdown, place):
        shown, end = _shown(found, unclosed)
        kept += [markdown[place : found.start()], shown]
        place = end
    return "".join([*kept, markdown[place:]])


def _shown(found: re.Match[str], unclosed: set[str]) -> tuple[str, int]:
    """What stands in place of a piece of markup, and where that piece ends."""
    text, tag = found.string, (found["tag"] or "").lower()
    if found["mark"]:
        return raised(found["mark"]), found.end()
    if found["note"] or found["struck"]:
        return "", found.end()
    is_unseen = tag in UNSEEN_TAGS or (tag and UNSEEN_STYLE.search(found["attributes"] or ""))
    opener = tag if is_unseen else (found["comment"] or "")[:2]
    if not opener or opener in unclosed:
        return found[0], found.end()
    if (end := _end_of(opener, text, found.end())) is None:
        unclosed.add(opener)  # so that the rest is searched once only
        hides_the_rest = opener == "<!" and text[found.start() - 1 : found.start()] in ("", "\n")
        return ("", len(text)) if hides_the_rest else (found[0], found.end())
    whole = text[found.start() : end]
    return whole if PAGE_BREAK.match(whole) else "", end


def _end_of(opener: str, text: str, start: int) -> int | None:
    if opener in COMMENT_ENDS:
        return closing.end() if (closing := COMMENT_ENDS[opener].search(text, start)) else None
    depth = 1
    for tag in re.compile(rf"<(/?){opener}\b[^<>]*+>", re.IGNORECASE).finditer(text, start):
        if not (depth := depth + (-1 if tag[1] else 1)):
            return tag.end()
    return None


def _with_address(link: re.Match[str]) -> str:
    if not (masked := MASKED_LINK.search(link[2])):
        return link[0]
    address = unmasked(masked[1]).partition("?")[0]
    return address if "protected" in link[1] else f"{link[1]} ({address})"
