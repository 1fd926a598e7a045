"""Takes the greeting and the run-up off a query. They draw the models towards pages on asking for help."""

import re

from .words import terms

_ABOUT = r"(?:about|on|regarding|with|for)"
_WISH = r"i(?:'d| would| just| really|'m| am| was){0,3} (?:like|love|want|wanted|need|needed|hoping|looking)"
_FACTS = r"(?:some |any |more |a little |a few |a |quick ){0,2}(?:information|details|questions?)"
_ASKING = (
    rf"{_WISH} to (?:know|ask|learn|find out|hear)|i(?:'m| am| was)(?: just)? (?:wondering|curious)"
    r"|(?:can|could|would) you (?:please )?(?:tell me|explain|help me|let me know)|tell me|do you know"
)
COURTESY = re.compile(
    "|".join(
        [
            r"(?:^|(?<=[.?!,] ))(?:hello|hi|hey|good (?:morning|afternoon|evening))(?: there)?(?:[.!,]+| |$)",
            r"\b(?:please|quick question)\b[:,]?",
            r"\b(?:thanks|thank you)(?: so much| very much| in advance)?[.!]*$",
            rf"\b(?:{_WISH}(?: to get| to have| for)?|i have|can you give me) {_FACTS} {_ABOUT}\b",
            rf"\b(?:{_ASKING})(?: more)?(?: {_ABOUT}| if| whether)?\b",
        ]
    ),
    re.IGNORECASE,
)


def without_courtesies(text: str) -> str:
    """The text as it is, if nothing else would be left."""
    shorter = " ".join(COURTESY.sub("", text.replace("’", "'")).split()).lstrip(",.!: ")
    return shorter if terms(shorter) else text
