from textwrap import dedent

from campus.extraction import extract
from campus.extraction.outline import Outline


def found(kind, markdown, url="https://www.example.edu/page", **page):
    """The fields of what one page yields of one kind. The first heading is its title, as in ingest."""
    markdown = dedent(markdown).strip()
    page.setdefault("title", markdown.split("\n")[0].strip("# "))
    return [each.fields for each in extract(Outline(markdown, url=url, **page)) if each.kind == kind]
