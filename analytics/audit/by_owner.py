"""Contacts and hours say little in words. They are known by a mailbox, by a name, or by their digits."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import combinations

from campus.extraction.names import as_name
from corpus.models import Unit

from .claims import CONTACTS, JOINER
from .comparing import Pair, Site
from .naming import naming
from .statements import Statement, Words

# With more values than this, a mailbox or a name stands for several desks.
MOST_VALUES, MOST_COMPARED = 3, 40
FEW_PHONES, MOST_BELOW_A_NAME = 6, 10
ALIKE = 0.8
_NAME_BEFORE = re.compile(
    r"((?:[A-Z]\w+,? (?:(?:of|and|for|the|&) )*){0,6}[A-Z]\w+)"
    r"(?: office)?(?: business)?(?: at| is open| hours(?: are)?)?:? \(?~"
)


class Owners:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.statements = [each for each in site.statements if each.claim.measure in (*CONTACTS, "hours")]
        units = {each.page.unit.key: each.page.unit for each in self.statements}.values()
        self.units = Counter(naming(unit.name) for unit in units)
        phones = [each for each in self.statements if each.claim.measure == "phone"]
        called = {name for each in phones if len(name := _name_before(each)) > 1}
        self.offices = {naming(unit.name) for unit in units if unit.kind == Unit.Kind.OFFICE}
        # The name of a college, or of the campus, stands in the address of each of its departments.
        colleges = {naming(unit.name) for unit in units if unit.kind == Unit.Kind.ACADEMIC}
        above = defaultdict(set)
        for each in self.statements:
            for part in each.claim.label.split(JOINER):
                above[naming(part)].add(each.claim.key)
        self.known = {name for name in called | self.units.keys() if len(above[name]) <= MOST_BELOW_A_NAME}
        self.known -= colleges
        self.listed_on: dict[str, set[int]] = defaultdict(set)
        for each in phones:
            if len(site.values[each.beside]) <= FEW_PHONES:
                self.listed_on[each.claim.key].add(each.page.id)

    def pairs(self) -> Iterator[Pair]:
        groups = defaultdict(list)
        for each in self.statements:
            for owner in self._owners(each):
                groups[each.claim.measure, *owner].append(each)
        for (_, known_by, _), group in groups.items():
            if 1 < len({each.claim.key for each in group}) <= MOST_VALUES:
                for one, other in combinations(group[:MOST_COMPARED], 2):
                    if self._is_one_owner(known_by, one, other) and self.site.clash(one, other):
                        yield one, other

    def _owners(self, each: Statement) -> Iterator[tuple[str, object]]:
        claim, unit = each.claim, each.page.unit
        labels = [part for part in claim.label.split(JOINER) if naming(part)]
        if claim.measure == "phone" and len(self.site.values[each.in_unit]) <= FEW_PHONES:
            yield "digits", (unit.key, "".join(sorted(claim.key)))
        if any(
            as_name(text.rpartition(":")[2])
            for text in [*labels, *claim.headings[-1:]]
            if naming(text) not in self.known
        ):
            return  # someone's own line, beside their office's mailbox
        if claim.mailbox and claim.measure != "email":
            yield "mailbox", claim.mailbox
        if each.owner:
            before = _name_before(each) if claim.measure != "room" else frozenset()
            name = before if each.words else naming("".join(labels[-1:] or claim.headings[-1:]))
            if name in self.known and (len(name) > 1 or (name == before and name in self.offices)):
                yield "name", name
        elif (name := naming(unit.name)) and (unit.kind == Unit.Kind.OFFICE or not each.frame):
            yield "name", name if self.units[name] == 1 else unit.key

    def _is_one_owner(self, known_by: str, one: Statement, other: Statement) -> bool:
        ours, theirs = one.claim, other.claim
        if one.page is other.page:
            return False
        if ours.measure == "email":
            return _is_one_address(one, other)
        if len({ours.mailbox, theirs.mailbox} - {""}) > 1:
            return False
        if ours.measure == "hours":
            return known_by == "name" or (one.owner <= other.setting and other.owner <= one.setting)
        if ours.measure == "room":
            return True
        # Another area code is another site, or a toll-free line. Numbers listed together are two lines.
        if ours.key[:3] != theirs.key[:3] or self.listed_on[ours.key] & self.listed_on[theirs.key]:
            return False
        return known_by != "digits" or (
            _is_a_slip(ours.key, theirs.key) and not (one.page.name and other.page.name)
        )


def _name_before(statement: Statement) -> Words:
    """As in "call Risk Management at"."""
    found = _NAME_BEFORE.search(statement.claim.clause)
    return naming(found[1]) if found else frozenset()


def _is_one_address(one: Statement, other: Statement) -> bool:
    """Nearly the same, or each given as the office's own. A word stuck to an address makes no other."""
    short, long = sorted((one.claim.key, other.claim.key), key=len)
    is_alike = SequenceMatcher(None, short.partition("@")[0], long.partition("@")[0]).ratio() >= ALIKE
    is_an_offices = one.page.unit is other.page.unit and one.page.unit.kind == Unit.Kind.OFFICE
    return short not in long and (is_alike or (is_an_offices and not one.frame | other.frame))


def _is_a_slip(one: str, other: str) -> bool:
    """Of the same digits, two neighbours have changed places."""
    wrong = [place for place, (a, b) in enumerate(zip(one, other, strict=True)) if a != b]
    return len(wrong) == 2 and wrong[1] - wrong[0] == 1
