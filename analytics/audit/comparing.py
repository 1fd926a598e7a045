"""Whether two statements that are about one thing can both hold."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from corpus.language.periods import heading_periods
from corpus.language.values import differ

from .claims import CONTACTS
from .naming import naming
from .statements import Statement

Pair = tuple[Statement, Statement]


class Site:
    def __init__(self, statements: Sequence[Statement]) -> None:
        self.statements = statements
        self.values: dict[Hashable, set[str]] = defaultdict(set)
        """The keys that are given in each place."""
        for each in statements:
            for place in (each.beside, each.slot, each.in_unit):
                self.values[place].add(each.claim.key)

    def clash(self, one: Statement, other: Statement) -> bool:
        if not differ(one.claim.measure, one.claim.key, other.claim.key):
            return False
        # One that stands beside the other's value is one of a list of cases.
        if one.claim.key in self.values[other.beside] or other.claim.key in self.values[one.beside]:
            return False
        if one.when != other.when or {one.bound, other.bound} == {"min", "max"} or _are_siblings(one, other):
            return False
        return one.claim.measure in CONTACTS or one.audiences == other.audiences


def _are_siblings(one: Statement, other: Statement) -> bool:
    """Pages made to one pattern, each for a thing that the other does not name, or for another year."""
    if one.page is other.page:
        return False
    years = [heading_periods(each.page.title) for each in (one, other)]
    if all(years) and years[0] != years[1]:
        return True
    titled_alike = one.page.unit is other.page.unit and naming(one.page.title) & naming(other.page.title)
    is_one_pattern = titled_alike or (one.heading and one.heading == other.heading)
    return bool(is_one_pattern and one.page.name - other.setting and other.page.name - one.setting)
