"""Questions about whether the student may take a course."""

from campus.lookups import courses, prerequisites
from chat.tools import Call
from chat.tools.records import attempt

from .asks import Ask
from .course_names import FOR_EACH_UNFAMILIAR, NEEDED_SCORE, recalled_courses, titled
from .parallel import each
from .transcript import transcript_in


def answer(ask: Ask, score: float) -> list[Call | None]:
    transcript = transcript_in(ask)
    targets = transcript.wanted
    if not targets:
        targets = titled(ask, "course") if ask.unfamiliar("course") else recalled_courses(ask)[:1]
        targets = [code for code in targets if code not in transcript.completed]
    elif score < NEEDED_SCORE + FOR_EACH_UNFAMILIAR * (
        len(ask.unfamiliar("course")) - len(transcript.completed)
    ):
        return []
    if not targets and transcript.completed and ask.has("what", "which"):
        *earlier, last = transcript.completed
        return [attempt(prerequisites.UNLOCKS, course=last, completed=earlier)]
    if not (transcript.completed or transcript.lacking or transcript.enrolled):
        # "Can I take it in the spring?" is about the schedule.
        about_timing = ask.named("term") or (ask.unfamiliar("course") and ask.named("course"))
        return (
            []
            if about_timing
            else each(lambda code: attempt(courses.LOOK_UP, course=code, detail="prerequisites"), targets[:3])
        )
    if (
        ask.has("without", "skip")
        and len(transcript.lacking) == 1
        and not (transcript.completed or transcript.enrolled)
    ):
        # They have not said what they do have, which may be another way in.
        needs = {"detail": "prerequisites", "needs": transcript.lacking[0]}
        return each(lambda code: attempt(courses.LOOK_UP, course=code, **needs), targets[:3])
    if ask.has("next", "later") or any(
        term.startswith("next") for term in ask.terms()
    ):  # by then, today's courses are behind them
        transcript.completed += transcript.enrolled
        transcript.enrolled = []
    facts = {"completed": transcript.completed, "enrolled": transcript.enrolled, "grades": transcript.grades}
    return each(lambda code: attempt(prerequisites.ELIGIBILITY, course=code, **facts), targets[:3])
