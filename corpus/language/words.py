"""Text as words in one spelling, so that patterns need not list the variants, and as index terms."""

import re
import unicodedata
from functools import lru_cache
from itertools import chain
from pathlib import Path

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from .analysing import analysed

_INVISIBLE = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff\0]")
_APOSTROPHE = re.compile("['’‘`´]")
_WORD = re.compile(r"[^\W_]+")

LONGEST_REMEMBERED = 60


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


STOP_WORDS = word_set(
    """a about also am an and any anyone are as at be been but by can could d did do does for from had has
    have he hello her here hey hi him his how i if im in into is it its just ll m me my of on or our please re
    s she should so some t than thanks that the their them then there these they this those to us ve was we
    were what whats when where which who whom why will with would you your"""
)

# Students say these and pages rarely do, so their rarity would pass for importance.
CONVERSATIONAL = """able actually already anything anywhere around bit cannot even exactly find
    get go going got kind know like lot make many much need no not now off ok okay one out really
    right see someone something somewhere still supposed take tell thing thinking trying up want
    way"""


def _analyser() -> TextAnalyzerBuilder:
    # Letters and digits are separate words, so CS 2400, cs2400 and CS-2400 give the same terms.
    builder = TextAnalyzerBuilder(Tokenizer.regex(r"\p{L}[\p{L}\p{M}]*|\p{N}+"))
    return builder.filter(Filter.remove_long(40)).filter(Filter.lowercase()).filter(Filter.ascii_fold())


WORDS = _analyser().build()
TERMS = _analyser().filter(Filter.custom_stopword(list(STOP_WORDS))).filter(Filter.stemmer("english")).build()


def terms(text: str) -> list[str]:
    """Stems without stop words, as the keyword index holds them."""
    said = text.split()
    if max(map(len, said), default=0) > LONGEST_REMEMBERED:
        return analysed(TERMS, text)
    return list(chain.from_iterable(map(_terms_of_word, said)))


@lru_cache(maxsize=30_000)  # an answer reads the same words many times over
def _terms_of_word(word: str) -> tuple[str, ...]:
    return tuple(analysed(TERMS, word))


CONVERSATIONAL_TERMS = frozenset(terms(CONVERSATIONAL))


def unaccented(text: str) -> str:
    return _INVISIBLE.sub("", unicodedata.normalize("NFKD", text.encode(errors="replace").decode()))


def words(text: str) -> list[str]:
    """Lower-case words without accents or apostrophes: "I can't" gives "i", "cant"."""
    return _WORD.findall(unaccented(_APOSTROPHE.sub("", text)).lower())


def folded(text: str) -> str:
    return " ".join(words(text))


def is_within(passage: str, text: str) -> bool:
    """Whatever the spacing, punctuation and letter case."""
    return "".join(words(passage)) in "".join(words(text))


def any_of(*patterns: str) -> re.Pattern[str]:
    """Matches any of these as whole words of folded text."""
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


def lines_of(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#")]


ASKING = any_of(r"how|wheres?|whens?|whats?|which|whos?|can i|do i|is there|are there|does")
CAMPUS = any_of(
    r"campus|universi\w+|college|school|students?|class(?:es)?|courses?|majors?|minors?|degrees?(?! [cf])",
    r"professors?|prof|dr|faculty|departments?|semesters?|tuition|dorms?|library|clubs?|programs|alumni",
    r"scholarships?|loans?|fafsa|prereq\w*|syllabus|advis[eo]r|office|center|lab|gym|commencement",
    r"graduat\w+|enroll\w*|here|our|mascot",
    r"estudiantes?|clases?|cursos?|carreras?|escuela|profesora?|becas?|biblioteca|aqui",
)
