"""The assistant's own few sentences. Their translations are in `broncobot/locale`."""

from datetime import date

from django.utils import dateformat, translation
from django.utils.translation import gettext_noop

from campus.lookups.offices import how_to_reach
from chat.checking import deadlines
from corpus.markup import escape

from .turn import Turn

PHRASES = {
    "greeting": gettext_noop(
        "Hi! Ask me about the university, such as admissions, classes, fees or campus services."
    ),
    "thanks": gettext_noop("Glad to help! Let me know if there is anything else."),
    "goodbye": gettext_noop("Take care! Come back whenever you have a question."),
    "about": gettext_noop(
        "I'm the university's automated assistant, not a person. I answer questions about admissions, "
        "classes, deadlines, fees and campus services from the university's own pages, and I show my "
        "sources. I can't see your student record."
    ),
    "off_topic": gettext_noop(
        "I can only help with questions about the university, such as admissions, classes, fees and "
        "campus services."
    ),
    "which_deadline": gettext_noop(
        "Which deadline do you mean? For example: applying for admission, adding or dropping a class, "
        "paying fees, or financial aid."
    ),
    "which_cost": gettext_noop("The cost of what? For example: tuition, housing, a meal plan or parking."),
    "which_hours": gettext_noop("Which office or place would you like the hours of?"),
    "which_contact": gettext_noop("Which office or person are you trying to reach, or what is it about?"),
    "which_requirements": gettext_noop(
        "Requirements for what? Tell me the course, major, scholarship or application you have in mind."
    ),
    "which_place": gettext_noop("Which office, building or event are you looking for?"),
    "which_date": gettext_noop(
        "Which date or time do you need? Tell me the term, event or deadline you have in mind."
    ),
    "which_meaning": gettext_noop("That could mean several things. Which do you mean?"),
    "which_help": gettext_noop(
        "What would you like help with? Tell me a little more, such as the class, office or form it is about."
    ),
    "introduction": gettext_noop("Thanks, I'll keep that in mind. What would you like to know?"),
    "ask_alone": gettext_noop("That is more than I can answer at once. Please ask it on its own."),
    "unsure": gettext_noop("I'm not sure, but this is where I would look:"),
    "disagree": gettext_noop("These pages disagree:"),
    "disputed": gettext_noop(
        "The university's pages disagree on this. They give {} and {}. Please check before you rely on it."
    ),
    "confirmed": gettext_noop("Staff have confirmed {} for this, although a page says otherwise."),
    "outdated": gettext_noop("This is for {}, which is over. I found nothing newer."),
    "in_english": gettext_noop("This is what the site says, in its own language:"),
    "no_answer": gettext_noop("I couldn't find that in {}'s pages."),
    "elsewhere": gettext_noop("I only know {}'s pages, so this may not hold at another school:"),
    "approved": gettext_noop("Approved by {}."),
    "closest": gettext_noop("Closest pages: {}."),
    "ask": gettext_noop("You can ask {}."),
    "ask_anyone": gettext_noop("the office concerned"),
    "passed": gettext_noop("Note: {} has already passed."),
    "withheld": gettext_noop("I left out a detail that I could not confirm in the sources."),
    "fallback": gettext_noop(
        "I can't write a full answer right now, so replies are quoted from the sources."
    ),
    "history_cap": gettext_noop(
        "This conversation has grown long, so replies are now quoted from the sources. Start a new one "
        "for written answers."
    ),
    "unconfirmed": gettext_noop(
        "I could not confirm the answer I wrote, so this one is quoted from the sources."
    ),
    "web": gettext_noop("Part of this comes from a web search, not from the campus's own pages."),
    "person": gettext_noop("I'm an automated assistant, but here is how to reach a person."),
    "notice": gettext_noop("Notice from {}, {}:"),
    "more": gettext_noop("More about this"),
    "despite_notice": gettext_noop("What follows may not take that into account."),
    "only_notice": gettext_noop("That is all I have on it."),
    "error": gettext_noop("Something went wrong on my side. Please try again."),
}


def say(turn: Turn, phrase: str, *values: str) -> str:
    with translation.override(turn.language):
        return translation.gettext(PHRASES[phrase]).format(*values)


def before_a_quote(turn: Turn) -> str:
    """A quote is never translated, and a student who writes another language is told so."""
    return "" if turn.language == "en" else say(turn, "in_english")


def aside(turn: Turn, phrase: str, *values: str) -> str:
    return f"*{say(turn, phrase, *values)}*"


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def passed_deadlines(turn: Turn, *texts: str) -> str:
    passed = [day for text in texts for day in deadlines.passed(text, turn.today)]
    if not passed:
        return ""
    return aside(turn, "passed", written_day(turn, max(passed)))


def written_day(turn: Turn, day: date) -> str:
    with translation.override(turn.language):
        return dateformat.format(day, translation.gettext("F j, Y"))


def where_else(turn: Turn, pages: dict[str, str]) -> str:
    """The closest pages, and whom to ask."""
    links = ", ".join(f"[{escape(title)}](<{url}>)" for url, title in pages.items())
    return f"{say(turn, 'closest', links) if links else ''} {whom_to_ask(turn)}".strip()


def whom_to_ask(turn: Turn, kind: str = "") -> str:
    """The office that owns the subject, or else the campus's general contact."""
    kinds = [kind, *(part.office for part in turn.understood.parts)]
    office = next((turn.offices[kind] for kind in kinds if kind in turn.offices), None)
    whom = how_to_reach(office) if office else escape(turn.profile.whom_to_ask.rstrip(". "))
    return say(turn, "ask", whom or say(turn, "ask_anyone"))
