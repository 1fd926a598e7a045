"""Text reduced to one spelling, so that patterns need not list the variants."""

import re
import unicodedata
from pathlib import Path

_INVISIBLE = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff\0]")
_APOSTROPHE = re.compile("['’‘`´]")
_WORD = re.compile(r"[^\W_]+")


def unaccented(text: str) -> str:
    return _INVISIBLE.sub("", unicodedata.normalize("NFKD", text.encode(errors="replace").decode()))


def words(text: str) -> list[str]:
    """Lower-case words without accents or apostrophes: "I can't" gives "i", "cant"."""
    return _WORD.findall(unaccented(_APOSTROPHE.sub("", text)).lower())


def folded(text: str) -> str:
    return " ".join(words(text))


def any_of(*patterns: str) -> re.Pattern[str]:
    """Matches any of these as whole words of folded text."""
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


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
