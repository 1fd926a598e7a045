"""Picks the folders that are the student offices, by what they are called and what their pages are about."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from corpus.addresses import folders_above, host_of, is_under
from corpus.models import Unit

from .folders import SEPARATOR, Folder
from .kinds import OFFICE_NAMES, OFFICE_TOPICS, UNIT_WORD
from .units import Site, words_of

# The title, the name in the menu, the address, the texts of links and the pages' topics each give about 1.
OFFICE_FROM = 0.9
A_FURTHER_WORD = 0.35
LINKERS_OF_A_NESTED_OFFICE = 3
TOPICAL_PAGES, TOPICAL_SHARE = 4, 0.2
HINTING_PAGES = 2


class FoundOffice(NamedTuple):
    kind: str
    name: str
    folders: list[Folder]
    """Its own first, then others of the same kind, such as an older address."""


def offices_of(site: Site, units: list[Unit]) -> Iterator[FoundOffice]:
    local = {unit.key for unit in units if unit.kind in (Unit.Kind.ACADEMIC, Unit.Kind.NEWS)}
    claims: dict[str, list[tuple[float, Folder]]] = defaultdict(list)
    for folder in site.folders.values():
        if _may_be_an_office(site, folder, local):
            evidence, kind = max((_evidence(site, folder, kind, local), kind) for kind in OFFICE_NAMES)
            if evidence >= OFFICE_FROM:
                claims[kind].append((evidence + _prominence(folder, kind), folder))
    claimed = {folder.key for pairs in claims.values() for _, folder in pairs}
    unclaimed = [top for top in site.tops if top.key not in local | claimed]
    for kind in sorted(OFFICE_NAMES.keys() - claims.keys()):
        if hinted := [(_prominence(top, kind), top) for top in unclaimed if _is_hinted_at(top, kind)]:
            claims[kind] = [max(hinted, key=lambda pair: pair[0])]
    ranked = {
        kind: [f for _, f in sorted(pairs, key=lambda pair: -pair[0])] for kind, pairs in claims.items()
    }
    firsts = [folders[0].key for folders in ranked.values()]
    for kind, (first, *rest) in ranked.items():
        free = (folder for folder in rest if not any(is_under(folder.key, key) for key in firsts))
        wide = [folder for folder in free if _is_campus_wide(site, folder, kind)]
        also = [f for f in wide if not any(other is not f and is_under(f.key, other.key) for other in wide)]
        yield FoundOffice(kind, _name(site, first, kind), [first, *also])


def _may_be_an_office(site: Site, folder: Folder, local: set[str]) -> bool:
    """A college's own advising or careers page is not the campus's."""
    if host_of(folder.key).partition(".")[2] in local:
        return False
    if folder.key == folder.top:
        return True
    if local.intersection(folders_above(folder.key)[:-1]):
        return False
    parent = site.folders[folder.key.rpartition("/")[0]]
    has_menu = folder.site_name not in ("", parent.site_name) and len(folder.pages) > 1
    return has_menu or len(folder.linkers) >= LINKERS_OF_A_NESTED_OFFICE


def _evidence(site: Site, folder: Folder, kind: str, local: set[str]) -> float:
    titles = SEPARATOR.split(folder.home.title) if folder.home else []
    own = max((_fit(site, title, kind) for title in [folder.title, *titles]), default=0)
    own += _fit(site, folder.site_name, kind) + _fit(site, folder.slug, kind)
    linked = sum(_fit(site, name, kind) * count for name, count in folder.called.items())
    is_topical = (
        folder.key == folder.top
        and folder.key not in local
        and (_topical(folder, kind) >= max(TOPICAL_PAGES, TOPICAL_SHARE * len(folder.pages)))
    )
    return own + 1.5 * linked / (folder.called.total() + 1) + OFFICE_FROM * is_topical


def _is_hinted_at(folder: Folder, kind: str) -> bool:
    """For a kind that nothing is named after: a link calls the folder so, and its pages bear that out."""
    is_called_so = any(OFFICE_NAMES[kind].search(" ".join(words_of(name))) for name in folder.called)
    return is_called_so and _topical(folder, kind) >= HINTING_PAGES


def _fit(site: Site, name: str, kind: str) -> float:
    """1 for a name that says only the kind. Each further word suggests somebody's own, or something else."""
    rest, matches = OFFICE_NAMES[kind].subn(" ", " ".join(words_of(re.sub(r"\(\w+\)|\d{4}", "", name))))
    return A_FURTHER_WORD ** len(set(rest.split()) - site.generic) if matches else 0.0


def _topical(folder: Folder, kind: str) -> int:
    return sum(bool(OFFICE_TOPICS[kind].search(words)) for words in folder.subjects)


def _prominence(folder: Folder, kind: str) -> float:
    return (
        math.log1p(len(folder.pages))
        + math.log1p(len(folder.linkers))
        + 2 * math.log1p(_topical(folder, kind))
    )


def _is_campus_wide(site: Site, folder: Folder, kind: str) -> bool:
    """Of a second folder of the same kind: it is called by the kind alone, as a unit and not as a topic."""
    names = [folder.site_name, *SEPARATOR.split(folder.home.title if folder.home else "")]
    fits = [fit for name in names if (fit := _fit(site, name, kind))]
    if folder.key == folder.top:
        return max(fits, default=_fit(site, folder.slug, kind)) == 1
    return len(folder.pages) > 2 and any(
        _fit(site, name, kind) and UNIT_WORD.search(name.lower()) for name in names
    )


def _name(site: Site, folder: Folder, kind: str) -> str:
    names = [folder.title, folder.site_name, site.name_of(folder)]
    name = max(names, key=lambda name: _fit(site, name, kind))
    name = re.sub(r"\b\d{4} ", "", name) if _fit(site, name, kind) else names[-1]
    return name.title() if name.isupper() and " " in name else name
