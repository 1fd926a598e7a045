"""Text to index terms."""

import re

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

STOP_WORDS = frozenset(
    """a about also am an and any anyone are as at be been but by can could d did do does for from had has
    have he hello her here hey hi him his how i if im in into is it its just ll m me my of on or our please re
    s she should so some t than thanks that the their them then there these they this those to us ve was we
    were what whats when where which who whom why will with would you your""".split()
)

# Students say these and pages rarely do, so their rarity would pass for importance.
CONVERSATIONAL = """able actually already anything anywhere around bit cannot even exactly find
    get go going got kind know like lot make many much need no not now off ok okay one out really
    right see someone something somewhere still supposed take tell thing thinking trying up want
    way"""

# Letters and digits are separate words, so CS 2400, cs2400 and CS-2400 give the same terms.
_WORDS = r"\p{L}[\p{L}\p{M}]*|\p{N}+"


def _builder() -> TextAnalyzerBuilder:
    builder = TextAnalyzerBuilder(Tokenizer.regex(_WORDS)).filter(Filter.remove_long(40))
    return builder.filter(Filter.lowercase()).filter(Filter.ascii_fold())


WORDS = _builder().build()
TERMS = _builder().filter(Filter.custom_stopword(list(STOP_WORDS))).filter(Filter.stemmer("english")).build()

_JOINED_CODE = re.compile(r"(?<![\w@./-])([A-Za-z]{2,5})-?(\d{3,4}[A-Za-z]?)(?![\w@])")


def terms(text: str) -> list[str]:
    return TERMS.analyze(text)


def with_spaced_codes(text: str) -> str:
    """Spell course codes one way, so that the models too read them alike."""
    return _JOINED_CODE.sub(lambda code: f"{code[1]} {code[2]}", text)
