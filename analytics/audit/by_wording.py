"""Statements that their words show to be about one thing.

Most pairs that look alike fill one template for two things: two scholarships, two lots, two degrees. So a
pair counts only where nothing beside or above the statements tells them apart.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, combinations

from corpus.models import Unit

from .claims import CONTACTS
from .comparing import Pair, Site
from .naming import naming
from .statements import ENOUGH_WORDS, Statement

# Each statement is compared with a bounded number of others, so that time grows as the site does.
RAREST_WORDS, MOST_WITH_A_WORD, MOST_COPIES = 3, 120, 40
MANY_WORDS = 5
FOR_EVERYONE = {Unit.Kind.OFFICE, Unit.Kind.CAMPUS}


def pairs(site: Site) -> Iterator[Pair]:
    worded = [each for each in site.statements if each.claim.measure not in CONTACTS or _is_prose(each)]
    return (
        pair
        for pair in chain(_on_one_subject(site, worded), _in_one_sentence(site, worded))
        if site.clash(*pair)
    )


def _in_one_sentence(site: Site, worded: list[Statement]) -> Iterator[Pair]:
    """A long sentence that was copied within a unit, and then brought up to date on one page only."""
    copies = defaultdict(list)
    for each in worded:
        told = frozenset(
            word for word in naming(each.claim.sentence) - naming(each.claim.written) if word.isalpha()
        )
        if len(told) > MANY_WORDS and len(site.values[each.slot]) == 1 and not _is_of_a_degree(each):
            copies[each.in_unit, each.words, told].append(each)
    for group in copies.values():
        if len({each.claim.key for each in group}) == 2:  # with more, it is a form that each page fills in
            yield from combinations(group[:MOST_COPIES], 2)


def _on_one_subject(site: Site, worded: list[Statement]) -> Iterator[Pair]:
    holders = defaultdict(list)
    for each in worded:
        for word in each.subject:
            holders[each.claim.measure, word].append(each)
    for one in worded:
        lists = [holders[one.claim.measure, word] for word in sorted(one.subject)]
        rarest = sorted((each for each in lists if 1 < len(each) <= MOST_WITH_A_WORD), key=len)
        for other in dict.fromkeys(other for each in rarest[:RAREST_WORDS] for other in each):
            if one.claim.key != other.claim.key and _is_one_subject(site, one, other):
                yield one, other


def _is_prose(statement: Statement) -> bool:
    """A sentence that says whose phone it gives, as a line of an address does not."""
    claim = statement.claim
    return claim.measure == "phone" and len(statement.words) >= MANY_WORDS and ":" not in claim.clause


def _is_of_a_degree(statement: Statement) -> bool:
    """A department states these for each of its degrees, in the same words."""
    return (
        statement.claim.measure in ("unit", "credit", "gpa") and statement.page.unit.kind != Unit.Kind.OFFICE
    )


def _is_one_subject(site: Site, one: Statement, other: Statement) -> bool:
    """`one` must be about nothing that `other` is not. `other` may stand on a page about much else."""
    unit, is_one_unit = one.page.unit, one.page.unit is other.page.unit
    if len(one.subject & other.subject) < 2 or not one.subject <= other.setting:
        return False
    if not is_one_unit and not {unit.kind, other.page.unit.kind} <= FOR_EVERYONE:
        return False
    is_general = one.page is not other.page and one.frame <= other.setting
    if is_general and other.subject | other.frame <= one.setting:
        return is_one_unit or len(one.subject) >= ENOUGH_WORDS
    if any(len(site.values[each.slot]) > 1 for each in (one, other)):
        return False
    if one.page is other.page:
        return _is_said_again(one, other)
    if _is_of_a_degree(one):
        return False
    return (is_general and _is_a_mention(one, other)) or (is_one_unit and _is_copied(one, other))


def _is_said_again(one: Statement, other: Statement) -> bool:
    """On one page, in sections that are not two of a kind."""
    are_parallel = one.heading & other.heading and one.heading - other.heading and other.heading - one.heading
    if are_parallel or (other.words - one.words) & other.heading or not one.claim.sentence.endswith("."):
        return False
    return one.words <= other.words and len(one.words) >= ENOUGH_WORDS + (not one.heading <= other.setting)


def _is_a_mention(one: Statement, other: Statement) -> bool:
    """`other` mentions what the page of `one` is about."""
    shared = one.words & other.words
    is_one_section = one.heading == other.heading and len(one.heading) >= ENOUGH_WORDS
    is_nearly_alike = len(shared) >= 2 and len(other.words - one.setting) <= 1
    return other.subject <= one.setting or is_nearly_alike or (is_one_section and bool(shared))


def _is_copied(one: Statement, other: Statement) -> bool:
    """The same words under other headings: many of them, or words that a heading is about."""
    shared = one.words & other.words
    if not other.words <= one.setting or len(shared) < 2:
        return False
    in_headings = shared & (one.frame | other.frame)
    return len(shared) >= MANY_WORDS or len(in_headings) >= (
        1 if one.page.unit.kind == Unit.Kind.OFFICE else 2
    )
