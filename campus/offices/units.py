"""Names each part of the site, and says what kind of unit speaks there."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from corpus.addresses import folders_above
from corpus.models import Unit

from . import kinds
from .folders import NAME_CHARS, Folder

CAMPUS_WORD_SHARE = 0.07
ARTICLES_OF_NEWS = 0.6


class Site:
    def __init__(self, folders: dict[str, Folder]) -> None:
        self.folders = folders
        self.tops = [folder for folder in folders.values() if folder.key == folder.top]

    @cached_property
    def generic(self) -> frozenset[str]:
        """With the words of the campus's own name, which many units' names repeat."""
        names = (f"{f.home.title} {f.home.site} {' '.join(f.called)}" for f in self.tops if f.home)
        counts = Counter(word for name in names for word in set(words_of(name)))
        least = max(5, CAMPUS_WORD_SHARE * len(self.tops))
        often = {word for word, count in counts.items() if count >= least}
        domains = {key.split("/")[0].split(".")[-2] for key in self.folders if "." in key.split("/")[0]}
        return kinds.GENERIC | domains | {word for word in often if not kinds.ACADEMIC.match(word)}

    def name_of(self, folder: Folder) -> str:
        """A title may be a slogan, so prefer one that is confirmed, or has the shape of a name."""
        own = (words_of(folder.site_name), words_of(folder.title))
        linked = sorted(folder.called, key=lambda name: (-folder.called[name], words_of(name) not in own))[:2]
        offered = [folder.site_name, folder.title, *linked]
        names = [
            name
            for name in offered
            if len(name) <= NAME_CHARS and "//" not in name and set(words_of(name)) - self.generic
        ]
        slug = folder.slug.replace(" ", "")

        def standing(name: str) -> tuple[bool, bool]:
            words = words_of(name)
            initials = "".join(word[0] for word in words if word not in ("of", "and", "the", "for"))
            confirmed = sum(words_of(other) == words for other in offered) > 1
            return confirmed or slug in "".join(words) or slug in initials, bool(
                kinds.UNIT_WORD.search(name.lower())
            )

        best = max(names, key=standing, default="")
        return best if best and not best.islower() else (best or folder.slug).title()

    def units(self) -> Iterator[Unit]:
        """Each top folder, and each deeper one that has a name of its own."""
        found: dict[str, Unit] = {}
        for folder in self.folders.values():
            parent = next((found[key] for key in folders_above(folder.key)[::-1] if key in found), None)
            is_top = folder.key == folder.top
            if not is_top and not self._stands_alone(folder, parent):
                continue
            if parent and len(folder.pages) == 1 and "." in folder.key.rpartition("/")[2]:
                continue  # a page beside the home page
            name = "" if self._holds_the_others(folder) else self.name_of(folder)
            kind = self._kind(folder, name)
            if parent and not is_top and parent.kind != Unit.Kind.PROGRAM and kind != Unit.Kind.NEWS:
                kind = parent.kind
            found[folder.key] = Unit(key=folder.key, name=name, kind=kind)
        yield from found.values()

    def _stands_alone(self, folder: Folder, parent: Unit | None) -> bool:
        if len(folder.pages) < 3 or not parent or words_of(self.name_of(folder)) == words_of(parent.name):
            return False
        has_menu = folder.site_name and folder.site_name != self.folders[parent.key].site_name
        return bool(has_menu or kinds.UNIT_WORD.search(folder.title.lower()))

    def _kind(self, folder: Folder, name: str) -> str:
        said = " ".join(words_of(f"{name} {folder.slug}"))
        articles = sum(page.is_article for page in folder.pages)
        if self._holds_the_others(folder):
            return Unit.Kind.CAMPUS
        if kinds.NEWS.search(said) or articles > max(ARTICLES_OF_NEWS * len(folder.pages), 2):
            return Unit.Kind.NEWS
        if kinds.CAMPUS_WIDE.search(said):
            return Unit.Kind.CAMPUS
        teaching = sum(bool(kinds.ACADEMIC.search(page.title.lower())) for page in folder.pages)
        is_academic = kinds.ACADEMIC.search(said) or teaching > max(len(folder.pages) / 8, 2)
        return Unit.Kind.ACADEMIC if is_academic else Unit.Kind.PROGRAM

    def _holds_the_others(self, folder: Folder) -> bool:
        """The main host, which speaks for the campus."""
        return "/" not in folder.key and any(top.key.startswith(f"{folder.key}/") for top in self.tops)


def words_of(name: str) -> list[str]:
    return re.findall(r"[a-z\d]+", re.sub(r"['’]", "", name.lower()).replace("&", " and "))
