"""Keeps the thread: what a question needs of the conversation, and what it leaves for the next."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

from chat.question import LIKELY_OFFICE, Memory, Part, Standard, Subject
from chat.standards.matching import Matches
from corpus.language import audiences, facts
from corpus.language.semesters import find_terms
from corpus.language.words import terms

from . import rewriting, speaker
from .clauses import Piece
from .keywords import phrases, topic
from .leaning import Message
from .rewriting import completed, subject_of

MOST_CIRCUMSTANCES = 4
MOST_PHRASES = 4
MOST_LENDERS = 2
# In log odds. Students tell things for the sake of their next question, though they may ask an aside first.
JUST_TOLD, BEFORE_AN_ASIDE, OLDER, SHARED_WORD = 2, 0, -2.2, 1.5
# The likeness to a message's own words below which a standard question is only the earlier words' doing.
OWN_LIKENESS = 0.3

Matcher = Callable[[str], Matches]


class Reading(NamedTuple):
    text: str
    subject: tuple[str, ...]
    earlier: Part | None = None
    """The question that it follows."""


def continued(piece: Piece, memory: Memory, match: Matcher, *, was_asked_back: bool) -> tuple[Part, Memory]:
    message, who = Message(piece, match(piece.said)), speaker.who(piece, memory.audiences)
    again = _once_more(piece, memory.subject, match, was_asked_back)
    text, subject, earlier = again or _in_context(message, memory, match)
    matches = match(text) if text != piece.said else message.matches
    # Where the answer differs for this student, the question is another one.
    if matches.nearest and (theirs := who.intersection(matches.nearest[0].standard.audiences)):
        text = completed(text, [speaker.as_words(theirs - audiences.said_in(text))])
        matches = match(text)
    inherited = earlier.audiences - memory.audiences if earlier else frozenset()
    part = Part(
        typed=piece.typed,
        said=piece.said,
        text=text,
        standard=_standard(matches, matches if again else message.matches),
        offices=_offices(matches, earlier),
        audiences=who | (audiences.said_in(text if again else piece.said) or inherited),
        asks=facts.asked(piece.said) or facts.asked(text if again else ""),
        term=next(
            (str(term) for _, term in find_terms(f"{piece.said}. {text}")), earlier.term if earlier else ""
        ),
    )
    told = dict.fromkeys([*memory.circumstances, *filter(phrases, piece.told)])
    return part, memory.changed(
        subject=Subject(
            last=part,
            phrases=tuple(dict.fromkeys(subject))[:MOST_PHRASES],
            was_asked=piece.asks or bool(again),
        ),
        circumstances=tuple(told)[-MOST_CIRCUMSTANCES:],
        audiences=who,
    )


def _once_more(piece: Piece, subject: Subject | None, match: Matcher, was_asked_back: bool) -> Reading | None:
    """The last question, for another term, student or thing."""
    if not subject:
        return None
    new = rewriting.other_case(piece.said)
    if subject.was_asked and speaker.only_introduces(piece):
        new = speaker.as_words(audiences.said_in(piece.said))
    elif was_asked_back and not piece.asks:
        new = piece.said
    if not new:
        return None
    text = rewriting.asked_again(
        subject.last.text, new, lambda text: max(match(text).likeness.values(), default=0)
    )
    return Reading(text, subject_of(text), subject.last)


def _in_context(message: Message, memory: Memory, match: Matcher) -> Reading:
    said, subject = message.piece.said, memory.subject
    priors = {} if message.piece.moves_on else _priors(message, memory)
    leanings = {text: message.leaning(match(text)) + prior for text, prior in priors.items()}
    likely = [text for text in leanings if leanings[text] > 0]
    likely.sort(key=lambda text: -leanings[text] - SHARED_WORD * bool(message.stems & set(terms(text))))
    if not likely:
        return Reading(said, subject_of(said))
    if subject and not subject.was_asked:  # nothing came between, so only one thing is meant
        likely = [text for text in likely if match(text).office == match(likely[0]).office]
    lent = []
    for text in likely[:MOST_LENDERS]:
        if subject and text == subject.last.text:
            lent.append((*subject.phrases, *_recent(subject.last.said, message)))
        elif not (lent and _only_says_who(text)):
            lent.append(subject_of(text))
    text = completed(said, chain(*lent), points_back=message.points_back)
    earlier = subject.last if subject and likely[0] == subject.last.text else None
    return Reading(text, tuple(filter(topic, lent[0])) or lent[0] or subject_of(said), earlier)


def _priors(message: Message, memory: Memory) -> dict[str, float]:
    """What the message may lean on, and the odds of each before its words are weighed."""
    if not (subject := memory.subject):
        return {}
    is_news = not subject.was_asked and subject.last.said in memory.circumstances
    older = BEFORE_AN_ASIDE if subject.was_asked and not message.points_back else OLDER
    told = {text: older for text in reversed(memory.circumstances) if text not in subject.last.said}
    return {subject.last.text: JUST_TOLD if is_news and not _only_says_who(subject.last.said) else 0} | told


def _only_says_who(told: str) -> bool:
    """That is kept as an audience, and would only draw a search to the audience's own pages."""
    return bool(audiences.said_in(told)) and len(topic(told)) == 1


def _recent(last: str, message: Message) -> Sequence[str]:
    """The last question's own words matter only to a message that points at them, or says next to nothing."""
    if not phrases(message.piece.said):
        return phrases(last)
    if message.points_back or not message.stems:
        return [phrase for phrase in phrases(last) if topic(phrase)] or phrases(last)[-1:]
    return ()


def _offices(matches: Matches, earlier: Part | None) -> tuple[tuple[str, float], ...]:
    """A follow-up that names no clear office stays with the last one."""
    if earlier and earlier.office and max(matches.offices.values(), default=0) < LIKELY_OFFICE:
        return earlier.offices
    return tuple((kind, round(chance, 3)) for kind, chance in matches.offices.items())


def _standard(matches: Matches, own: Matches) -> Standard | None:
    """Earlier words may choose among the questions that the message's own words are like, and no more."""
    for found in matches.nearest:
        is_like_its_own_words = not own.likeness or own.likeness[found.standard.id] >= OWN_LIKENESS
        is_a_stray = (
            matches is not own and not found.means and found.standard.office not in ("", matches.office)
        )
        if is_like_its_own_words and not is_a_stray:
            return Standard(
                key=found.standard.id,
                wording=found.standard.asks,
                score=found.score,
                likeness=found.likeness,
                same=found.means,
            )
    return None
