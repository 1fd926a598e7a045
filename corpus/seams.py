"""Mends the `****` that converters leave where two runs of bold type touch, even within a number."""

import re

SEAM = re.compile(r"(?<=[^\s*\\])\*{4}(?=[^\s*])")
JOINS = re.compile(r"[$€£(\d]\0\d|\d\0(?:(?:st|nd|rd|th)\b|[,.]\d|%)|\d[,.]\0\d|\0[,.:;)]")
NEARBY_CHARS = 30


def without_seams(markdown: str) -> str:
    """A space may have been lost there too, so letters join only into a word that the page has elsewhere."""
    if "****" not in markdown:
        return markdown
    known = set(re.findall(r"\w+", markdown.lower()))

    def mended(seam: re.Match[str]) -> str:
        before = seam.string[max(seam.start() - NEARBY_CHARS, 0) : seam.start()]
        after = seam.string[seam.end() : seam.end() + NEARBY_CHARS]
        start, end = re.split(r"\W", before)[-1], re.split(r"\W", after)[0]
        is_word = start and end and f"{start}{end}".lower() in known
        return "" if is_word or JOINS.search(f"{before[-2:]}\0{after[:3]}") else " "

    # With no bold type on the line, the stars are meant: they mask digits.
    lines = markdown.split("\n")
    return "\n".join(SEAM.sub(mended, x) if "**" in x.replace("****", "") else x for x in lines)
