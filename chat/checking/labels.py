"""Finds a true figure under the wrong label: the spring fee called the fall fee."""

from collections.abc import Sequence
from dataclasses import replace

from .figures import Figure, figures_of
from .naming import Label, in_their_words, words_of

SHORT_LABEL = 6
# A number that is given without these is taken for one to call.
MUST_BE_SAID = frozenset(["fax", "tty"])
# Two unlike sentences differ in many words by chance, so one word decides only if none speaks against it.
CLEAR_LEAD = 2


def mislabelled(sentence: str, sources: Sequence[str], above: str = "", question: str = "") -> list[str]:
    """The figures that the sources give for something else. `above` is the reply's own heading."""
    if not (claims := figures_of(f"{above}\n{sentence}")):
        return []
    first_line = sum(any(map(str.isalnum, line)) for line in above.splitlines())
    known = [figure for source in sources for figure in figures_of(source)]
    theirs = frozenset().union(*(figure.near | figure.far for figure in known))
    claims = [replace(c, near=in_their_words(c.near, theirs)) for c in claims if c.line >= first_line]
    # Where the sentence does not say what its figure is of, the heading or the question does.
    context = [words_of(above), words_of(question)] if len(claims) == 1 else []
    return list(dict.fromkeys(claim.text for claim in claims if _is_swapped(claim, known, context)))


def _is_swapped(claim: Figure, known: list[Figure], context: list[Label]) -> bool:
    """Wherever the sources have this figure, another of its kind fits the sentence's words better."""
    alike = [figure for figure in known if figure.kind == claim.kind]
    given = [figure for figure in alike if _gives(figure, claim)]
    own = [figure for figure in given if not _is_the_other_end(claim, figure)]
    rivals = [figure for figure in alike if figure not in own]
    return bool(given) and all(
        _is_of_another_season(claim, figure)
        or _is_not_for_calls(figure, rivals, claim.far.union(*context))
        or any(_fits_better(rival, figure, claim, context) for rival in rivals)
        for figure in own
    )


def _gives(figure: Figure, claim: Figure) -> bool:
    return all(any(value & given for given in figure.values) for value in claim.values)


def _is_the_other_end(claim: Figure, own: Figure) -> bool:
    """Of "8am to 5pm", it does not close at 8am."""
    if claim.said_to_be is None or claim.ends or not own.ends:
        return False
    return claim.values[0].isdisjoint(own.ends[claim.said_to_be])


def _is_not_for_calls(own: Figure, rivals: list[Figure], said: Label) -> bool:
    """A "fax" that two numbers of a line share may belong to either."""
    shared = (rival.near for rival in rivals if rival.line == own.line)
    return bool(rivals and own.near & MUST_BE_SAID - said.union(*shared))


def _is_of_another_season(claim: Figure, own: Figure) -> bool:
    """A date in the fall's calendar may well concern the spring, so only its own words count for it."""
    said = _seasons(claim.near)
    given = _seasons(own.near) or (frozenset() if own.kind == "date" else _seasons(own.far))
    return bool(said) and len(given) == 1 and said.isdisjoint(given)


def _seasons(label: Label) -> Label:
    return frozenset(word for word in label if isinstance(word, tuple) and word[0] == "season")


def _fits_better(rival: Figure, own: Figure, claim: Figure, context: list[Label]) -> bool:
    if not _are_parallel(rival, own):
        leads = _leads(rival, own, claim.near)
        only_the_rivals = claim.near & rival.near - own.near - own.far
        only_its_own = claim.near & own.near - rival.near
        is_unopposed = sum(leads) >= CLEAR_LEAD and min(leads) >= 0
        return is_unopposed or len(only_the_rivals) - len(only_its_own) >= CLEAR_LEAD
    for said in (claim.near, *context):
        leads = _leads(rival, own, said)
        if any(leads):
            # The clauses of one sentence share the words of the first, so one word for the figure is enough.
            return min(leads) >= 0 if rival.line == own.line and rival.group == own.group else sum(leads) > 0
    # Of "Permit" and "Permit (motorcycle)", a sentence that says no more than "permit" means the first.
    return bool(rival.near) and rival.near < own.near and rival.near <= claim.near


def _are_parallel(one: Figure, other: Figure) -> bool:
    are_short = max(len(one.near), len(other.near)) <= SHORT_LABEL
    are_alike = 3 * len(one.near & other.near) >= 2 * min(len(one.near), len(other.near)) > 0
    return one.group == other.group or are_short or are_alike


def _leads(rival: Figure, own: Figure, said: Label) -> list[int]:
    """For each word, how much more it speaks for the rival."""
    return [_weight(word, rival, own) - _weight(word, own, rival) for word in said]


def _weight(word: object, figure: Figure, other: Figure) -> int:
    """A heading that only this figure stands under names it as well as its own clause does."""
    return 2 if word in figure.near or word in figure.over - other.over else int(word in figure.far)
