"""Gathers the pairs that clash into one finding for each disputed fact."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from datetime import date

from campus.models import AuditFinding

from . import by_wording, pages
from .by_owner import Owners
from .claims import CONTACTS, JOINER, Claim
from .comparing import Pair, Site
from .naming import naming
from .people import People
from .statements import Statement

SUBJECT_CHARS = 140
CALLED = {"email": "E-mail", "phone": "Phone", "fax": "Fax", "room": "Room", "hours": "Hours"}


def contradictions(today: date) -> Iterator[AuditFinding]:
    people = People()
    stated = [Statement(page, Claim(*claim)) for page, claims in pages.current("claims") for claim in claims]
    stated = [each for each in stated if not each.is_long_past(today)]
    yield from among([each for each in stated if not people.own(each)])
    yield from people.contradictions({each.page.id for each in stated})


def among(statements: list[Statement]) -> Iterator[AuditFinding]:
    site = Site(statements)
    for group in _groups([*by_wording.pairs(site), *Owners(site).pairs()]):
        excerpts = {(each.page.id, each.claim.sentence, each.claim.key): each.excerpt() for each in group}
        yield AuditFinding(
            kind=AuditFinding.Kind.CONTRADICTION, subject=_subject(group), excerpts=list(excerpts.values())
        )


def _groups(pairs: Iterable[Pair]) -> list[list[Statement]]:
    """Pairs are about one fact if they share a statement, or one unit gives the same two values in both."""
    links: dict[Hashable, set[Hashable]] = defaultdict(set)
    for pair in pairs:
        keys = frozenset(each.claim.key for each in pair)
        for each in pair:
            dispute = (each.claim.measure, keys, pair[0].page.unit.key)
            links[each].add(dispute)
            links[dispute].add(each)
    groups = []
    while links:
        waiting, group = [next(iter(links))], []
        while waiting:
            node = waiting.pop()
            group += [node] if isinstance(node, Statement) and node in links else []
            waiting += links.pop(node, ())
        groups.append(sorted(group, key=lambda each: (each.page.key, each.claim.sentence, each.claim.key)))
    return groups


def _subject(group: list[Statement]) -> str:
    """In the words of the statement that says least else."""
    first = min(group, key=lambda each: (len(each.owner), len(each.claim.clause)))
    claim, page = first.claim, first.page
    mailbox = next(filter(None, (each.claim.mailbox for each in group)), "")
    if claim.measure in (*CONTACTS, "hours") and (mailbox or not first.words):
        named = [text for text in [*claim.headings[-1:], *claim.label.split(JOINER)] if naming(text)]
        whose = mailbox or (named[-1] if first.owner and named else page.unit.name or page.title)
        return f"{CALLED[claim.measure]} of {whose}"[:SUBJECT_CHARS]
    above = next((text for text in [*claim.headings[::-1], page.title] if naming(text)), page.title)
    is_brief = len(above + claim.sentence) < SUBJECT_CHARS
    said = claim.sentence.replace(claim.written, "…") if is_brief else claim.clause.replace("~", "…")
    said = said.strip(" .:") if first.words else claim.label.removeprefix(above)
    return f"{above.rstrip(': ')}: {said}"[:SUBJECT_CHARS].rstrip(": ")
