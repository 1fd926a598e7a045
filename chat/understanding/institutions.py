"""Finds the universities and colleges that a message names."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from corpus.language.words import any_of, folded, lines_of, word_set

# A word of these before "college" or "state" makes a kind of school or a part of this one, and not a name.
_NOT_NAMES = word_set(
    """a an the this that my your our his her their another other any some each every which what whats one
    same different new old previous current former last first second third next own whole in at to for from
    of on off by with about into during after before through and or vs is are was be do does did can will i
    im me if when how no not out non per my more most best good right community junior city state public
    private online foreign international accredited year years time attend attending attended start starting
    afford choose choosing leave leaving finish pay paying like honors business engineering science sciences
    ag agriculture education hospitality design arts graduate grad technical career early home open cal
    apply campus campuses system schools students employees"""
)
_SHAPES = (
    re.compile(r"\b(?P<whole>(?:university of|universidad de|cal state|csu|uc) (?P<name>\w+))"),
    re.compile(
        r"\b(?:at|from|en) (?:\w+ )??(?P<whole>(?P<name>\w+) (?:city |community )?(?:college|university))\b"
    ),
)
# Anywhere else it takes capitals, since "college" and "state" follow all sorts of everyday words.
_CAPITALISED = re.compile(
    r"\b(?P<whole>(?P<name>[A-Z][a-z]+) (?:City |Community )?(?:College|University|State))\b(?! of| [A-Z])"
)
# The student is coming from there, or taking something from here to there.
_BETWEEN_SCHOOLS = any_of(
    r"transfer\w*|transferi\w+|articulat\w+|equivalent|counts?|credits?|cross (?:enroll|regist)\w*|here|aqui",
    r"exchange|visiting|concurrent\w*|send\w*|sent|i (?:go|went|attend|attended|took|studied)|im at|im from",
)


def asked_about(message: str, own_names: Iterable[str]) -> set[str]:
    """The other schools that the message is about, as folded text."""
    text = folded(message)
    if _BETWEEN_SCHOOLS.search(text):
        return set()
    shaped = [
        *_CAPITALISED.finditer(message),
        *(found for shape in _SHAPES for found in shape.finditer(text)),
    ]
    names = {folded(found["whole"]) for found in shaped if found["name"].lower() not in _NOT_NAMES}
    own = " | ".join(map(folded, own_names))
    return {name for name in {*names, *_short_names().findall(text)} if f" {name} " not in f" {own} "}


@cache
def _short_names() -> re.Pattern[str]:
    return any_of(
        *(
            name
            for line in lines_of(Path(__file__).with_name("institutions.txt"))
            for name in line.split(", ")
        )
    )
