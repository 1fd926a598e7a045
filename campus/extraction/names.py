"""Telling a person's name and job title from the other short lines of a page."""

import re
from itertools import permutations

from corpus.language.glossary import fold

from .outline import word_set

HONORIFIC = re.compile(
    r"(?:(?:Dr|Prof|Mr|Mrs|Ms|Mx)(?:\.\s*|\s+)|(?:Professor|Chef|Coach)\s+)+", re.IGNORECASE
)
LETTERS_AFTER = re.compile(
    r"(?:,\s*|\s+)(?:Ph\.? ?D|Ed\.? ?D|Psy\.? ?D|Dr\.?P\.?H|Esq|M\.? ?Ed|M\.? ?Arch"
    r"|(?:[A-Z]\.){1,3}[A-Z])\b.*"
    r"|,\s*[A-Z][A-Z-]{1,6}\b(?![a-z]).*"
)
TWO_CAPITALS = re.compile(r"[^\W\da-z][^\s,]*[\s,].*[^\W\da-z]")  # a quick way out for most lines
ASIDE = re.compile(r"\s*(?:\([^()]*\)|[\"“][^\"“”]*[\"”])")
GENERATION = re.compile(r",? (Jr|Sr|II|III|IV)\b\.?")
SEPARATOR = re.compile(r"\s{2,}|\s[|–—-]\s|:\s|,\s")
WORD = re.compile(r"[^\W\d_]+(?:['’.-]{1,2}[^\W\d_]+)*\.?")
PARTICLES = word_set("de del della la las los da das dos di du van von der den bin al el le y")
JOB = re.compile(
    r"\b(professor|lecturer|instructor|dean|chair(person)?|director|coordinator|advis[oe]r|manager|analyst"
    r"|specialist|assistant|associate|president|provost|officer|counsell?or|librarian|technician|supervisor"
    r"|administrator|engineer|therapist|psychologist|physician|nurse|coach|secretary|registrar|emerit(us|a)"
    r"|adjunct|designer|developer|consultant|accountant|curator|chief|lead|liaison|programmer|archivist"
    r"|scientist|researcher|fellow|buyer|technologist|investigator|advocate|educator|planner|writer|editor"
    r"|recruiter|evaluator|representative|sergeant|lieutenant|controller|treasurer|head|clerk|avp|vp)\b",
    re.IGNORECASE,
)
UNIT = re.compile(r"\b(department|dept|college|school|office|cent(er|re)|division|institute|library)\b", re.I)
# Words of headings, labels and offices. Common surnames (Hall, Park, Price, May) are not among them.
NOT_IN_A_NAME = word_set(
    """
    a about academic academics access accounting administration administrative admission admissions advising
    affairs aid all alumni an and application applications apply appointment architecture area arts
    assistance association at athletics available award biology board building business by call campus card
    career careers center centre chemistry civil class club college committee commons communication
    communications community computer connect contact contacts council course courses current department
    dept design desk development dining directory division dr e-mail economics education email emergency
    employment engineering enrollment environmental event events executive extension facilities faculty fall
    fax finance financial for form forms foundation friday from general get gifts giving graduate group
    health help history hours housing how human if in info information inquiries institute interim
    international lab laboratory learning library links location mail mailing main major management market
    marketing mathematics media meet members minor monday more music name need new of office on online open
    openings operations or our outreach parking payroll phone physics planning please police position
    profile program programs project public questions reach records relations request research resource
    resources room safety scholarship scholarships school science sciences senior service services shop
    social spring staff state store student students studies study success support system systems tba tbd
    team technology telephone the thursday title to training tuesday undergraduate university us vacant vice
    view village virtual visit web website wednesday welcome with you your zoom
    """
)


def name_parts(name: str) -> list[str]:
    """The words of a name in lower case, without initials, accents or "Jr."."""
    words = re.findall(r"[^\W\d_]+", fold(re.sub("['’]", "", GENERATION.sub("", name))))
    return [word for word in words if len(word) > 1] or words


def as_name(text: str) -> str:
    """ "Dr. Ng, Ana B., Ph.D." as "Ana B. Ng", or "" if the text is anything but one name."""
    if len(text) > 90 or not TWO_CAPITALS.search(text):
        return ""
    text = ASIDE.sub("", " ".join(text.split())).strip(" *+^†:,|–-")
    text = text[title.end() :] if (title := HONORIFIC.match(text)) else text
    generation = GENERATION.search(text)
    text = GENERATION.sub("", text)
    text = LETTERS_AFTER.sub("", text.title() if text.isupper() else text).strip(" ,")
    family, _, given = text.partition(",")
    if given and len(family.split()) > 1 and len(given.split()) > 1 and not given.endswith("."):
        return ""  # two people, or a person and a place
    words = [*given.split(), *family.split()]
    if not 2 <= len(words) <= 5 or not all(map(_fits_a_name, words)) or JOB.search(text):
        return ""
    if len(words[-1].rstrip(".")) < 2 or words[-1].islower() or words[0].islower():
        return ""
    return " ".join(words).rstrip(".") + (generation[0].lstrip(",") if generation else "")


def _fits_a_name(word: str) -> bool:
    if not WORD.fullmatch(word) or word.endswith(("'s", "’s")):
        return False
    if word.lower().rstrip(".") in NOT_IN_A_NAME and word not in ("A.", "A", "An", "To", "You"):
        return False
    acronym = word.isupper() and word.isalpha() and len(word) > 2
    return word in PARTICLES or not (word.islower() or acronym)


def leading_name(text: str) -> tuple[str, str]:
    """The name that a line opens with, and what follows it."""
    if "  " not in text and not JOB.search(HONORIFIC.sub("", text, 1)) and (name := as_name(text)):
        return name, ""
    for gap in SEPARATOR.finditer(text[:70]):
        if name := as_name(text[: gap.start()]):
            return name, text[gap.end() :].strip()
    return as_name(text), ""


def trailing_name(text: str) -> str:
    """The name that a piece of a sentence ends with."""
    words = LETTERS_AFTER.sub("", text[-80:]).split()
    run: list[str] = []
    for word in reversed(words):
        if not _fits_a_name(word) or JOB.search(word) or HONORIFIC.fullmatch(f"{word} "):
            break
        if word.endswith(".") and len(word) > 3:
            break
        run.insert(0, word)
    return as_name(" ".join(run)) if len(run) <= 3 else ""


def owns(name: str, email: str) -> bool:
    """Whether the address is made from the name, as nearly all personal addresses are."""
    box = re.sub(r"[^a-z]", "", fold(email.partition("@")[0]))
    parts = name_parts(name)
    if len(parts) < 2 or not box:
        return False
    given, others = parts[0], parts[1:]
    initial = fold(name)[0]
    return (
        any(len(part) > 3 and part[:6] in box for part in others)
        or any(part in box and (box[0] in (initial, given[0]) or box.startswith(part)) for part in others)
        or (box.startswith(given) and (len(given) > 3 or box[len(given) :][:1] == others[-1][0]))
        or (len(box) <= 3 and box[0] == initial and box[-1] == others[-1][0] and any(map(str.isdigit, email)))
    )


def spells(name: str, email: str) -> bool:
    """Whether the address draws on two parts of the name. "gifts@" under "Recurring Gifts" does not."""
    box = re.sub(r"[^a-z]", "", fold(email.partition("@")[0]))
    words = re.findall(r"[a-z]+", fold(re.sub("['’]", "", name)))
    return owns(name, email) and any(
        word[:5] in box and other[0] in box.replace(word if word in box else word[:5], "", 1)
        for word, other in permutations(words, 2)
        if len(word) > 1
    )


def is_job_title(text: str) -> bool:
    if not 2 < len(text) <= 130 or "@" in text or text[0].islower() or not JOB.search(text):
        return False
    sentence = re.search(
        r"\b(is|are|was|has|will|your?|please|contact|our|my|click|meet)\b|[?!:]$", text, re.I
    )
    return not sentence and sum(word.islower() and len(word) > 3 for word in text.split()) < 3
