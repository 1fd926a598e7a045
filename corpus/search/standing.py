"""Whether a passage speaks with authority on a query: the right office, the right student, and now."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

from corpus.addresses import is_under, page_key
from corpus.language.audiences import ORDINARY, is_for_others, written_for
from corpus.language.periods import Period
from corpus.language.words import terms
from corpus.models import Origin, Unit
from corpus.scope import audiences_of

from . import keywords
from .database import Found, Setting
from .index import Snapshot
from .query import Query

OLDEST = 2.0
LIKELY_OWNER = 0.25
# What a document that is not part of the site is given, so that it neither gains nor loses by that.
TYPICAL_PAGE = {"links_in": math.log1p(15), "depth": 2.0}
# A catalog or a campus-wide guide speaks for every office, if less surely than the owner.
CAMPUS_AS_OTHER = 0.3
LOCAL = (Unit.Kind.ACADEMIC, Unit.Kind.PROGRAM, Unit.Kind.NEWS)


def of_page(row: Found, query: Query, index: Snapshot, setting: Setting) -> dict[str, float]:
    if row.key.startswith("file:") or row.origin in (Origin.STARTER, Origin.CAMPUS):
        return dict(TYPICAL_PAGE)
    unit = setting.speakers.on(row.key)
    rules = {page_key(at): effect for at, effect in setting.rules if is_under(row.key, page_key(at))}
    effect = rules[max(rules, key=len)] if rules else None
    named = query.share_said(_name_terms(unit.name, unit.key))
    is_local = unit.kind in LOCAL and row.origin != Origin.UPLOAD
    local = is_local * sum(query.focus.owners.values()) * (1 - named)
    owned_by_others = sum(chance for office, chance in query.owners.items() if office != unit.office)
    if unit.kind == Unit.Kind.CAMPUS:
        owned_by_others *= CAMPUS_AS_OTHER
    signals = {
        "not_owner": 0 if effect == "prefer" else owned_by_others * (1 - named),
        "local": local,
        "academic": local * query.focus.closeness * (unit.kind == Unit.Kind.ACADEMIC),
        "news": float(unit.kind == Unit.Kind.NEWS),
        "editor": {"prefer": 1, "archive": -1, None: 0}[effect],
    }
    if row.origin == Origin.UPLOAD:
        return signals | TYPICAL_PAGE | {"not_owner": 0}
    links_in = math.log1p(keywords.links_to(index, row.key))
    return signals | {"links_in": links_in, "depth": min(row.key.count("/"), 6)}


class Headings:
    """Holds headings against one query. Its candidates share many, so each is looked at once."""

    def __init__(self, query: Query) -> None:
        self.query = query
        self._fit, self._narrowness = cache(query.fit), cache(query.narrowness)

    def signals(self, key: str, unit: Unit, headings: Sequence[str]) -> dict[str, float]:
        """`headings` runs from the page's title inwards."""
        query, fit, narrowness = self.query, self._fit, self._narrowness
        is_owner = query.owners.get(unit.office, 0) >= LIKELY_OWNER
        written = audiences_of(key, headings) or (frozenset() if is_owner else written_for(unit.name))
        words = list(map(heading_terms, headings))
        slug, path = _address_terms(key)
        # The owner's own name heads its pages, as in "Financial Aid and Scholarships".
        name = heading_terms(unit.name) if is_owner else frozenset()
        marks = [found - name if name <= found else found for found in words] if name else words
        return {
            "for_others": float(is_for_others(written, query.audiences)),
            "for_asker": float(bool(written & (query.audiences - ORDINARY))),
            "title": max(fit(words[0]), fit(words[1]), fit(slug)),
            "heading": fit(words[-1]),
            "narrow_title": max(narrowness(words[0]), narrowness(slug)),
            "narrow_heading": query.focus.closeness * narrowness(words[-1]),
            "look_alike": float(query.is_look_alike([*marks, path])),
        }


def age(periods: Sequence[Period], query: Query) -> float:
    """How many years out of date, within the range that matters. For a year that was asked: 0 or 1."""
    if query.periods:
        return float(
            bool(periods) and not any(any(map(period.overlaps, query.periods)) for period in periods)
        )
    return min(math.sqrt(max(periods).years_before(query.present)), OLDEST) if periods else 0.0


@lru_cache(maxsize=20_000)
def heading_terms(heading: str) -> frozenset[str]:
    return frozenset(terms(heading))


@lru_cache(maxsize=5000)
def _name_terms(name: str, key: str) -> tuple[frozenset[str], ...]:
    """A unit goes by its name, and by the last word of its address."""
    return heading_terms(name), _slug_terms(key)


@lru_cache(maxsize=5000)
def _address_terms(key: str) -> tuple[frozenset[str], frozenset[str]]:
    """Of its last part, and of all that follows its first folder."""
    return _slug_terms(key) if "/" in key else frozenset(), frozenset(terms(" ".join(key.split("/")[2:])))


def _slug_terms(key: str) -> frozenset[str]:
    return heading_terms(key.rpartition("/")[2].partition(".")[0])
