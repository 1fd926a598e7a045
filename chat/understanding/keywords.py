"""The words that say what a message is about."""

from contextlib import suppress

from corpus import localmodels
from corpus.language.glossary import TOKEN, shipped
from corpus.language.words import CONVERSATIONAL, folded, terms

_FILLER = frozenset(
    terms(
        f"""{CONVERSATIONAL} again ago already else ever happen instead lol maybe mean might now oh ok really
        said say think though too wait well yeah yes yet"""
    )
)
# These name the kind of fact that one question wants, which the next question does not share.
_FACTS = frozenset(
    terms(
        """address amount call close contact cost date day deadline due email far hour late link located
        long max maximum min minimum number often open phone price soon time website"""
    )
)
# These can be asked about anything, so alone they name no topic.
_ASPECTS = _FACTS.union(
    terms(
        """after ahead allowed application ask apply appeal approve appointment attend available back before
        big book bring buy cancel charge cheaper class course credit discount document early eligible end
        exception expire extra fee first form free full gpa join last limit mandatory miss money name new next
        office online option paperwork pass pay penalty person pick prerequisite process proof qualify refund
        renew required requirement room run same semester send show sign start step student submit talk unit
        until use usually walk week weekend work year"""
    )
)


def spelt_out(text: str) -> str:
    """Folded, without contractions and shorthand."""
    return folded(shipped("informal").apply(text.replace("’", "").replace("'", ""))[0])


def keywords(text: str) -> list[str]:
    """What the next question may need of this one, as it was typed: `F-1` stays whole."""
    tokens = TOKEN.findall(shipped("informal").apply(text.replace("’", "").replace("'", ""))[0])
    return [token for token in tokens if set(terms(token)) - _FILLER - _FACTS]


def topic(text: str) -> list[str]:
    """The keywords that could not be said of just anything."""
    return [word for word in keywords(text) if set(terms(word)) - _ASPECTS and not word.isdecimal()]


def rank(word: str) -> int | None:
    """How common an English word is. None for one that the embedder has to spell."""
    with suppress(localmodels.ModelUnavailableError):
        return localmodels.load(localmodels.EMBEDDER).word_rank(word.lower())
    return None


def is_english(word: str) -> bool:
    return rank(word) is not None
