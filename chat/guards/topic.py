"""Recognises a request that has nothing to do with any campus."""

from .classifier import Classifier
from .words import any_of

# A real question turned away is lost, while a stray one only meets "I don't know": the bar is high.
BAR = 0.48
BAR_IN_A_CONVERSATION = 0.6
CLASSIFIER = Classifier(yes=["off_topic"], no=["campus", "lookalikes", "remarks"])

_CAMPUS = any_of(
    r"campus|universi\w+|college|school|students?|class(?:es)?|courses?|majors?|minors?|degrees?(?! [cf])"
    r"|professors?",
    r"prof|dr|faculty|departments?|semesters?|tuition|dorms?|library|clubs?|programs|alumni|scholarships?"
    r"|loans?",
    r"fafsa|prereq\w*|syllabus|advis[eo]r|office|center|lab|gym|commencement|graduat\w+|enroll\w*|here|our"
    r"|mascot",
    r"^(?:who is|whos|quien es) (?!the |el |la )\w+(?: \w+){0,2}$",  # anyone may work here
    r"estudiantes?|clases?|cursos?|carreras?|escuela|profesora?|becas?|biblioteca|aqui",
)


def is_off_topic(folded: str, has_history: bool) -> bool:
    if _CAMPUS.search(folded) or len(folded.split()) < 3:  # a bare name or subject may be anything
        return False
    return CLASSIFIER.score(folded) > (BAR_IN_A_CONVERSATION if has_history else BAR)
