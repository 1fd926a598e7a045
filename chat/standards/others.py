"""The same matching for questions that are not in the book: an editor's, or those of a content gap."""

from functools import lru_cache

from chat import meaning
from corpus.language.synonyms import in_one_wording
from corpus.language.words import CONVERSATIONAL_TERMS, terms, word_set

from . import fitted
from .differences import ALTERNATIVES, differences
from .matching import Match, book_index, compare, known, match, plain
from .signals import Index, texts_of
from .standard import Standard

# A standard question this like another would stand as its rival and split the chance with it.
TWIN_FROM = 0.55
# A standard question that fits a message this much better takes it.
HEAD_START = 0.2
# A wording or two say less than the book's twenty of what a question does not mean, so the bar is higher.
OWN_FROM = 0.8
SYNONYMOUS = 0.95
SAME_FROM, USUAL = 0.7, 0.25
_ASKING = word_set("when where who whi how")  # as stems


@lru_cache(maxsize=8192)
def question_of(key: str, wordings: tuple[str, ...], ignoring: tuple[str, ...] = ()) -> Standard:
    asks, *rest = (plain(wording, ignoring) for wording in wordings)
    return Standard(key, asks, wordings=tuple(rest))


def meant_among(text: str, questions: tuple[Standard, ...], ignoring: tuple[str, ...] = ()) -> Match | None:
    """The one that the text means. Of two with its very words, the first."""
    text = plain(text, ignoring)
    if not questions or not text:
        return None
    if exact := next((question for question in questions if text in texts_of(question)), None):
        return Match(exact, 1.0, 1.0, means=True)
    worded_alike = (question for question in questions if _words(text) in map(_words, texts_of(question)))
    if terms(text) and (alike := next((one for one in worded_alike if not differences(text, one)), None)):
        return Match(alike, SYNONYMOUS, 1.0, means=True)
    if not terms(text) or meaning.vector(text) is None:
        return None
    index, twins = _index(questions)
    found = compare(index, text, without=twins)
    if not found.meant or found.meant not in questions or _swaps_a_word(text, found.meant):
        return None
    best = found.nearest[0]
    return None if best.score < OWN_FROM or _is_outdone(text, best) else best


def _is_outdone(text: str, best: Match) -> bool:
    """By a standard question that fits much better, or of which this one is a special case."""
    if not (found := match(text)).meant:
        return False
    general = {*known(found.meant).vocabulary, *terms(text), *CONVERSATIONAL_TERMS}
    is_special = not any(set(terms(wording)) <= general for wording in texts_of(best.standard))
    return is_special or found.nearest[0].score > best.score + HEAD_START


def same_as(question: Standard) -> Standard | None:
    """The standard question that each wording is closest to, if one of them is that beyond doubt."""
    nearest = {text: match(text).nearest[:1] for text in texts_of(question)}
    found = {text: matches[0] for text, matches in nearest.items() if matches and not matches[0].differs}
    if len(found) < len(nearest) or len({one.standard.id for one in found.values()}) != 1:
        return None
    sure = (
        one.standard
        for text, one in found.items()
        if one.score >= SAME_FROM and _is_as_wide(text, one.standard)
    )
    return next(sure, None)


def _is_as_wide(text: str, standard: Standard) -> bool:
    """The price of a single room is a wording of the cost of housing, but its answer is too narrow."""
    words, asks = known(standard), texts_of(standard)[0]
    sides = (one for group in ALTERNATIVES for one in group)
    usual = all(stem in words.stems[0] or words.share(stem) >= USUAL for stem in terms(text))
    return usual and not any(one.search(text) and not one.search(asks) for one in sides)


def is_twin(question: Standard, other: Standard) -> bool:
    """Whether a wording of one means the other, and has the very words of one of its wordings."""
    theirs = {frozenset(terms(text)) for text in texts_of(other)}
    return any(
        frozenset(terms(text)) in theirs and meant_among(text, (other,)) for text in texts_of(question)
    )


def _swaps_a_word(text: str, question: Standard) -> bool:
    """A few wordings cannot teach that "double" is no word for "single", so only a known synonym will do."""
    said, *wordings = (_words(each) - CONVERSATIONAL_TERMS - _ASKING for each in (text, *texts_of(question)))
    new = said.difference(*wordings)
    return len(new) == 1 and any(said - words == new and len(words - said) == 1 for words in wordings)


@lru_cache(maxsize=8192)
def _words(text: str) -> frozenset[str]:
    """With one word for each set of synonyms."""
    stems = in_one_wording(text)
    return frozenset(terms(" ".join(stems))) | _ASKING.intersection(stems)


@lru_cache(maxsize=4)
def _index(questions: tuple[Standard, ...]) -> tuple[Index, list[int]]:
    book, added = book_index(), list(map(known, questions))
    likeness = (book.likeness(one.centre) for one in added)
    twins = [int(each.argmax()) for each in likeness if each.max() >= TWIN_FROM]
    return Index([*book.questions, *added], fitted.shipped()), twins
