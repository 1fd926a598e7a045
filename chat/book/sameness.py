"""Finds the example question that means the same as a student's.

Vectors alone cannot: "last day to add" and "last day to drop" are closer than most rewordings. So both
questions must first ask the same kind of thing about the same subjects, and only then does meaning decide.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from chat import meaning, smalltalk
from corpus.language.synonyms import in_one_wording, stemmed, synonym_rows
from corpus.language.words import any_of, folded

# The cosine needed when all subjects agree, and when one question has a word that the other lacks.
ALIKE = 0.3
NEARLY_IDENTICAL = 0.93

# The first that matches is what a question asks for.
_ASKS = {
    "cost": any_of("how much(?! time)|costs?|prices?|fees?|expensive"),
    "length": any_of("how long|how much time"),
    "count": any_of("how many"),
    "why": any_of("why|how come"),
    "time": any_of("whens?|what (?:time|day|date)|deadlines?|due|last day|how late|hours|dates?"),
    "who": any_of("whos?|whom"),
    "place": any_of(
        "wheres|where (?:is|are|can i find|do i find)|locat(?:ion|ed)|(?<!email )(?<!my )address"
    ),
    "where": any_of("where"),  # "where do I pay" asks either for a place or for the way to do it
    "way": any_of("how|steps|process|procedure|way to|instructions"),
    "whether": any_of(
        "^(?:is|are|can|could|do|does|am|will|may|should)(?! (?:you|u) (?:tell|help|explain|know))"
    ),
}
_LIGHT = """a an the i im ive me my we our you u your it its they their there this that these is are am was be
    been do does did can could may might will would should must have has had to of for in on at by from with
    about into as and or so if what whats which when whens who whos whom why how please pls plz tell know
    want wanna like need needed needs get getting got find go going take make set up use able possible
    allowed supposed wondering looking trying help explain info information question quick just exactly
    actually really any some here way steps process procedure instructions many long time day date come
    student students campus university school college semester term quarter office held happen offer
    offered available where wheres location located provide schedule still currently usually one ok okay
    option options method ways hey"""
# One question may say what the other leaves understood: "rent a locker", "get a locker". Two of them clash.
_UNDERSTOOD = "buy borrow bring check run reserve submit account hours appointment services center lost"
# A word of these changes the answer, however alike the rest is.
_DECISIVE = """fall spring summer winter freshman sophomore junior senior transfer undergraduate graduate
    international nonresident resident veteran faculty staff alumni parent visitor guest add drop withdraw
    cancel
    open close start end before after minimum maximum not online late early next last first second part full
    off
    monday tuesday wednesday thursday friday saturday sunday weekend today tomorrow unofficial official phone
    email deadline renew replace january february march april june july august september october november
    december"""


@dataclass(frozen=True)
class _Form:
    asks: str | None
    subjects: frozenset[str]
    origin: tuple[str, ...]
    """The subject after "from", which tells "from biology to art" from its reverse."""


def best_match(question: str, examples: Sequence[str], ignoring: Sequence[str] = ()) -> int | None:
    """The index of the example that means the same. `ignoring` lists the campus's own names."""
    names = tuple(sorted(filter(None, map(folded, ignoring)), key=len, reverse=True))
    plain = [_plain(example, names) for example in examples]
    asked = _respelt(_plain(question, names), plain)
    scores = {index: _sameness(asked, example) for index, example in enumerate(plain)}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best is not None and scores[best] else None


def _sameness(first: str, second: str) -> float:
    """Zero for questions that differ, otherwise higher the closer they are."""
    if first == second:
        return 2 * bool(first)
    one, other = _form(first), _form(second)
    if not _ask_alike(one.asks, other.asks) or not one.subjects & other.subjects:
        return 0
    if one.origin and other.origin and one.origin != other.origin:
        return 0
    extra, lacking = one.subjects - other.subjects, other.subjects - one.subjects
    odd = (extra | lacking) - _stems(_UNDERSTOOD)
    if (extra and lacking) or len(odd) > 1 or any(map(_is_decisive, odd)):
        return 0
    vectors = meaning.vector(first), meaning.vector(second)
    if vectors[0] is None or vectors[1] is None:
        return float(not odd)
    cosine = float(vectors[0] @ vectors[1])
    return cosine if cosine >= (NEARLY_IDENTICAL if odd else ALIKE) else 0


def _ask_alike(one: str | None, other: str | None) -> bool:
    """A statement or a few keywords, such as "I forgot my password", ask how or whether."""
    return one == other or {one, other} in (
        {None, "way"},
        {None, "whether"},
        {"where", "way"},
        {"where", "place"},
    )


def _respelt(text: str, examples: Sequence[str]) -> str:
    """Mends a dropped, doubled or swapped letter. A changed one often makes a real word: lease, leave."""
    examples = [*examples, *(wording for row in synonym_rows() for wording in row)]
    known = sorted(
        {word for example in examples for word in example.split() if len(word) > 4 and word.isalpha()}
    )
    said = text.split()
    for index, word in enumerate(said):
        if (
            len(word) > 4
            and word not in known
            and stemmed(word) not in _stems(_LIGHT)
            and not _is_decisive(stemmed(word))
        ):
            near = process.extractOne(word, known, scorer=OSA.distance, score_cutoff=1)
            if near and near[0][0] == word[0] and (len(near[0]) != len(word) or set(near[0]) == set(word)):
                said[index] = near[0]
    return " ".join(said)


def _is_decisive(stem: str) -> bool:
    return len(stem) < 3 or not stem.isalpha() or stem in _stems(_DECISIVE)


@cache
def _stems(words: str) -> frozenset[str]:
    return frozenset(stemmed(words).split())


@lru_cache(maxsize=8192)
def _plain(question: str, names: tuple[str, ...]) -> str:
    """Folded English, without pleasantries or the campus's name, and with "cs2400" as "cs 2400"."""
    text = smalltalk.split(meaning.gist(re.sub(r"(?<=\w)\+\+|(?<=[A-Za-z])#", " plus", question)))[1]
    for name in names:
        text = re.sub(rf"\b(?:at |to |for )?{re.escape(name)}s?\b", "", text)
    return " ".join(re.sub(r"(?<=[a-z])(?=\d)", " ", text).split())


@lru_cache(maxsize=8192)
def _form(text: str) -> _Form:
    asks = next((kind for kind, pattern in _ASKS.items() if pattern.search(text)), None)
    stems = in_one_wording(text)
    light = _stems(_LIGHT)
    if asks == "time" and re.search(r"\b(?:is|are)\b.* open\b", text):  # "when is it open" asks for its hours
        stems = ["hour" if stem == "open" else stem for stem in stems]
    # A letter after a subject is a name, as in "lot A" and "plan B".
    subjects = [stem for stem in stems if stem not in light] + re.findall(
        r"\b(?:lot|plan|building|hall) (a|i)\b", text
    )
    origin = re.findall(r"\bfrom (?:an? |the |my )?(\w+)", " ".join(stems))
    return _Form(asks, frozenset(subjects), tuple(origin))
