"""Which courses a question is about: by code, by title, or as mentioned before."""

from itertools import pairwise

from campus.lookups.catalog import Catalog, Level
from campus.lookups.matching import stems
from campus.lookups.programs import Programs
from corpus.language.words import terms, word_set

from .asks import Ask
from .reading import Word

LEVELS: dict[str, Level] = {
    "lower": "lower",
    "upper": "upper",
    "graduate": "graduate",
    "grad": "graduate",
    "masters": "graduate",
    "master": "graduate",
}
COURSE_WORDS = word_set("course courses class classes elective electives")
PROGRAM_WORDS = word_set("major minor degree program certificate master masters bachelor bachelors")
BEGINNER = word_set("intro introductory introduction introduces beginner beginners start first")
_SEVERAL = word_set("they them their both those which each difference compare together")
_NOT_IN_A_TOPIC = {*LEVELS, *BEGINNER, *COURSE_WORDS}
# A word that no example has makes it likelier that something else is asked, so each raises the bar.
NEEDED_SCORE, FOR_EACH_UNFAMILIAR = 0.22, 0.08


def courses_meant(ask: Ask, domain: str, score: float) -> list[str]:
    """Nothing if the question may be about something else."""
    if ask.named("unknown course"):
        return []
    catalog, codes = ask.facts[Catalog], ask.named("course")
    in_titles = stems(*(catalog.titles.get(code, "") for code in codes))
    unfamiliar = [
        w for w in ask.unfamiliar(domain) if not w.text.isdigit() and not stems(w.text) <= in_titles
    ]
    if score < NEEDED_SCORE:
        return []
    if not codes and unfamiliar and (by_title := titled(ask, domain)):
        return by_title
    if score < NEEDED_SCORE + FOR_EACH_UNFAMILIAR * len(unfamiliar):
        return []
    if codes or (unfamiliar and not ask.has("it", "its")):
        return codes
    if ask.in_context("unknown course"):
        return []
    codes = ask.in_context("course")
    if not codes and ask.is_first and ask.unfamiliar(domain, ask.context):
        return titled(ask, domain, ask.context) if any(w.text in COURSE_WORDS for w in ask.context) else []
    codes = (codes if ask.is_first else recalled_courses(ask)) or codes or recalled_courses(ask)
    return codes if ask.has(*_SEVERAL) else codes[:1]


def recalled_courses(ask: Ask) -> list[str]:
    for before in ask.earlier():
        if before.named("unknown course"):
            break
        found = [row["code"] for row in before.outcome.records.get("courses", [])]
        if codes := found or before.named("course") or before.in_context("course"):
            return codes
    return []


def subject_and_topic(ask: Ask, domain: str, words: list[Word]) -> tuple[str, str]:
    """The unfamiliar words, with the neighbours that they have in titles: "machine" with "learning"."""
    catalog, chosen = ask.facts[Catalog], ask.unfamiliar(domain, words)
    subjects = [
        word
        for word, following in zip(words, [*words[1:], None], strict=False)
        if word.text.upper() in catalog.subjects
        and word in chosen
        and (word.raw.isupper() or (following and following.text in COURSE_WORDS and len(word.text) < 5))
    ]
    chosen = [word for word in chosen if word not in subjects and word.text not in LEVELS]
    content = [word for word in words if word.text not in ("of", "and")]
    for one, other in pairwise(content):
        paired = tuple(terms(f"{one.text} {other.text}")) in catalog.pairs
        if paired and (one in chosen) != (other in chosen) and not {one.text, other.text} & _NOT_IN_A_TOPIC:
            chosen.append(other if one in chosen else one)
    topic = " ".join(word.text for word in words if word in chosen)
    return (subjects[0].text.upper() if subjects else ""), topic


def titled(ask: Ask, domain: str, words: list[Word] | None = None) -> list[str]:
    subject, title = subject_and_topic(ask, domain, words or ask.words)
    if ask.has(*PROGRAM_WORDS) or not title:
        return []
    catalog = ask.facts[Catalog]
    codes = catalog.named(title, subject)
    # One word, such as "internship", is a course's title only if the student says that it is a course.
    said_to_be_a_course = ask.has(*COURSE_WORDS, "prerequisites", "prerequisite", "intro")
    if len(stems(title)) == 1 and not said_to_be_a_course:
        return []
    if codes and ask.facts[Programs].named(title) and not said_to_be_a_course:
        return []  # "how many units is mechanical engineering?"
    level = next((LEVELS[word.text] for word in ask.words if word.text in LEVELS), None)
    likeliest = [code for code in codes if (catalog.level(code) == "graduate") == (level == "graduate")]
    return likeliest or codes
