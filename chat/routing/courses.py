"""Questions about courses in the catalog."""

from itertools import pairwise

from chat.campus_tools import courses, prerequisites
from chat.campus_tools.catalog import Catalog, Level
from chat.campus_tools.matching import stems
from chat.guards.words import word_set
from chat.tools import Call
from corpus.search.terms import terms

from .asks import PRONOUNS, Ask
from .intents import examples
from .parallel import each
from .reading import Word
from .transcript import transcript_in

LEVELS: dict[str, Level] = {
    "lower": "lower",
    "upper": "upper",
    "graduate": "graduate",
    "grad": "graduate",
    "masters": "graduate",
    "master": "graduate",
}
COURSE_WORDS = word_set("course courses class classes elective electives")
_PROGRAM_WORDS = word_set("major minor degree program certificate master masters bachelor bachelors")
_BEGINNER = word_set("intro introductory introduction introduces beginner beginners start first")
# A word that no example has makes it likelier that something else is asked, so each raises the bar.
NEEDED_SCORE, FOR_EACH_UNFAMILIAR = 0.22, 0.08


def answer(ask: Ask, detail: str, score: float) -> list[Call | None]:
    if detail == "find":
        return [_find(ask)]
    if detail == "eligibility":
        return _eligibility(ask, score)
    codes = courses_meant(ask, "course", score)
    if not codes and detail == "about" and not ask.unfamiliar("course") and ask.has(*COURSE_WORDS):
        return [_find(ask)]
    if not codes or (detail == "about" and not (ask.named("course") or ask.has(*COURSE_WORDS, *PRONOUNS))):
        return []
    return _about(ask, codes, detail, score)


def _about(ask: Ask, codes: list[str], detail: str, score: float) -> list[Call | None]:
    if detail == "compare" and len(codes) == 1:
        codes = [*_recalled(ask)[:1], *codes]
    if detail == "chain":
        return [prerequisites.TRACE.attempt(course=codes[0])]
    if detail == "unlocks":
        return each(lambda code: prerequisites.UNLOCKS.attempt(course=code), codes[:3])
    personal = any(word.text in ("i", "ive", "my", "me") for word in ask.context + ask.words)
    if (
        detail == "prerequisites"
        and personal
        and transcript_in(ask).told
        and (calls := _eligibility(ask, score))
    ):
        return calls
    wanted = detail if detail in ("units", "prerequisites") else "all"
    if len(set(codes)) > 1:
        return [courses.COMPARE.attempt(courses=codes[:6], detail=wanted)]
    calls = [courses.LOOK_UP.attempt(course=codes[0], detail=wanted)]
    if wanted == "prerequisites" and ask.has("units", "credits"):
        calls.insert(0, courses.LOOK_UP.attempt(course=codes[0], detail="units"))
    return calls


def courses_meant(ask: Ask, domain: str, score: float) -> list[str]:
    """By code, by title, or as mentioned before. Nothing if the question may be about something else."""
    if ask.named("unknown course"):
        return []
    catalog, codes = ask.facts[Catalog], ask.named("course")
    in_titles = stems(*(catalog.titles.get(code, "") for code in codes))
    unfamiliar = [
        w for w in ask.unfamiliar(domain) if not w.text.isdigit() and not stems(w.text) <= in_titles
    ]
    if score < NEEDED_SCORE:
        return []
    if not codes and unfamiliar and (titled := _titled(ask, domain)):
        return titled
    if score < NEEDED_SCORE + FOR_EACH_UNFAMILIAR * len(unfamiliar):
        return []
    if codes or (unfamiliar and not ask.has("it", "its")):
        return codes
    if ask.in_context("unknown course"):
        return []
    codes = ask.in_context("course")
    if not codes and ask.is_first and ask.unfamiliar(domain, ask.context):
        return _titled(ask, domain, ask.context) if any(w.text in COURSE_WORDS for w in ask.context) else []
    codes = (codes if ask.is_first else _recalled(ask)) or codes or _recalled(ask)
    return codes if ask.has("they", "them", "their", "both", "those", "which", "each") else codes[:1]


def _recalled(ask: Ask) -> list[str]:
    for before in ask.earlier():
        if before.named("unknown course"):
            break
        found = [row["code"] for call in before.outcome.calls for row in call.result.data.get("courses", [])]
        if codes := found or before.named("course") or before.in_context("course"):
            return codes
    return []


def _subject_and_topic(ask: Ask, domain: str, words: list[Word]) -> tuple[str, str]:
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
    content = [
        word for word in words if word.kind != "mark" and word.text not in examples().common | COURSE_WORDS
    ]
    for one, other in pairwise(content):
        paired = tuple(terms(f"{one.text} {other.text}")) in catalog.pairs and other.start - one.end < 2
        if (
            paired
            and (one in chosen) != (other in chosen)
            and not {one.text, other.text} & {*LEVELS, *_BEGINNER}
        ):
            chosen.append(other if one in chosen else one)
    topic = " ".join(word.text for word in words if word in chosen)
    return (subjects[0].text.upper() if subjects else ""), topic


def _titled(ask: Ask, domain: str, words: list[Word] | None = None) -> list[str]:
    subject, title = _subject_and_topic(ask, domain, words or ask.words)
    if ask.has(*_PROGRAM_WORDS) or not title:
        return []
    catalog = ask.facts[Catalog]
    codes = catalog.named(title, subject)
    # One word, such as "internship", is a course's title only if the student says that it is a course.
    if len(stems(title)) == 1 and not ask.has(*COURSE_WORDS, "prerequisites", "prerequisite", "intro"):
        return []
    level = next((LEVELS[word.text] for word in ask.words if word.text in LEVELS), None)
    likeliest = [code for code in codes if (catalog.level(code) == "graduate") == (level == "graduate")]
    return likeliest or codes


def _find(ask: Ask) -> Call | None:
    everything = ask.context + ask.words
    said = {word.text for word in everything}
    if (
        ask.named("course")
        or ask.named("unknown course")
        or not said & {*COURSE_WORDS, "take", "catalog", "learn", "taught", "recommend", "enroll", "offering"}
    ):
        return None
    subject, topic = _subject_and_topic(ask, "course", ask.words)
    is_verb = any(
        a.text in COURSE_WORDS and b.text == topic for a, b in pairwise(ask.words)
    )  # "what class fits"
    if not topic or is_verb:
        other_subject, topic = _subject_and_topic(ask, "course", ask.context)
        subject = subject or other_subject
    if not topic or (ask.has(*_PROGRAM_WORDS) and "level" not in said):
        return None
    topic = f"introductory {topic}" if said & _BEGINNER else topic
    level = next((level for word, level in LEVELS.items() if word in said), None)
    return courses.FIND.attempt(topic=topic, subject=subject, level=level)


def _eligibility(ask: Ask, score: float) -> list[Call | None]:
    transcript = transcript_in(ask)
    targets = transcript.wanted
    if not targets:
        targets = _titled(ask, "course") if ask.unfamiliar("course") else _recalled(ask)[:1]
        targets = [code for code in targets if code not in transcript.completed]
    elif score < NEEDED_SCORE + FOR_EACH_UNFAMILIAR * (
        len(ask.unfamiliar("course")) - len(transcript.completed)
    ):
        return []
    if not targets and transcript.completed and ask.has("what", "which"):
        return [prerequisites.UNLOCKS.attempt(course=transcript.completed[-1])]
    if not transcript.completed and not transcript.lacking:
        # "Can I take it in the spring?" is about the schedule.
        about_timing = ask.named("term") or (ask.unfamiliar("course") and ask.named("course"))
        return (
            []
            if about_timing
            else each(lambda code: courses.LOOK_UP.attempt(course=code, detail="prerequisites"), targets[:3])
        )
    facts = {"completed": transcript.completed, "enrolled": transcript.enrolled, "grades": transcript.grades}
    return each(lambda code: prerequisites.ELIGIBILITY.attempt(course=code, **facts), targets[:3])
