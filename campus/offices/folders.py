"""The site as a tree of addresses, with what each is called by itself and by those who link to it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from corpus.addresses import folders_above, host_of

DEEPEST = 3
NAME_CHARS = 80
SEPARATOR = re.compile(r"\s[|<»–—-]\s|\s?\|\s?")


class PageFacts(NamedTuple):
    key: str
    url: str
    title: str
    site: str
    links: dict[str, str]
    is_article: bool


@dataclass
class Folder:
    key: str
    top: str
    """The host or first folder that it is in."""
    pages: list[PageFacts] = field(default_factory=list)
    called: Counter[str] = field(default_factory=Counter)
    """The texts of links to its home page, each counted once for each other part of the site."""
    linkers: set[str] = field(default_factory=set)

    @cached_property
    def home(self) -> PageFacts | None:
        return next((page for page in self.pages if page.key == self.key), None)

    @cached_property
    def slug(self) -> str:
        last = self.key.rpartition("/")[2].partition(".")[0]
        return re.sub(r"[-_]+", " ", last)

    @cached_property
    def title(self) -> str:
        """Its home page's, without "Home" and the like."""
        names = (_trimmed(name) for name in SEPARATOR.split(self.home.title)) if self.home else ()
        return next((name for name in names if name and name.lower() != "home"), "")

    @cached_property
    def site_name(self) -> str:
        """What most of its pages say that they are part of."""
        named = Counter(page.site for page in self.pages if page.site).most_common(1)
        return _trimmed(named[0][0]) if named and 2 * named[0][1] >= len(self.pages) else ""

    @cached_property
    def subjects(self) -> list[str]:
        """For each page, the words of its title and of its address within the folder."""
        said = (f"{SEPARATOR.split(page.title)[0]} {page.key.removeprefix(self.key)}" for page in self.pages)
        return [re.sub(r"[\W_]+", " ", words.lower()) for words in said]


def folders_of(pages: list[PageFacts]) -> dict[str, Folder]:
    """Parents come before their children."""
    main = _main_host(pages)

    def top_of(key: str) -> str:
        host, *path = key.partition("?")[0].split("/")
        return f"{host}/{path[0]}" if host == main and path else host

    folders: dict[str, Folder] = {}
    for page in pages:
        for key in folders_above(page.key)[: DEEPEST + 1]:
            folders.setdefault(key, Folder(key, top_of(key))).pages.append(page)
    for linker, target, text in sorted(set(_links(pages, top_of))):
        for key in folders_above(target)[: DEEPEST + 1]:
            if (folder := folders.get(key)) and folder.top != linker:
                folder.linkers.add(linker)
                if key == target and len(text) <= NAME_CHARS and not re.search(r"\.\w|^\W*$", text):
                    folder.called[_trimmed(text)] += 1
    return dict(sorted(folders.items()))


def _links(pages: Iterable[PageFacts], top_of: Callable[[str], str]) -> Iterator[tuple[str, str, str]]:
    for page in pages:
        top = top_of(page.key)
        yield from ((top, target, text) for target, text in page.links.items())


def _main_host(pages: list[PageFacts]) -> str:
    """The domain that the other hosts are under, or the only host."""
    hosts = Counter(host_of(page.key) for page in pages)
    below: dict[str, int] = defaultdict(int)
    for host in hosts:
        labels = host.split(".")
        for start in range(len(labels) - 1):
            below[".".join(labels[start:])] += 1
    return max(below, key=lambda host: (below[host], hosts[host]), default="")


def _trimmed(name: str) -> str:
    return re.sub(r"(?i)^(?:welcome to )?(?:the )?|[\s!|]+$| home(?: ?page)?$", "", name.strip("| \u200e"))
