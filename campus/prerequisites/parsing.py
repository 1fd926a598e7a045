"""Prerequisite text to a tree. What has more than one fair reading is kept as `Unclear`."""

import re
from functools import lru_cache

from . import wording as w
from .clauses import (
    MARK,
    NO_BREAK,
    Groups,
    codes_in,
    condition,
    qualified,
    read_clause,
    with_lab_pairs,
)
from .grouping import SEMICOLON, AmbiguousError, Joint, is_path, join
from .remarks import Remarks
from .tree import NOTHING, AnyOf, Requirement, Unclear, all_of, any_of

MAX_LENGTH = 1500
MAX_NESTING = 5
BRACKETS = re.compile(r"\(([^()]*)\)")
OR_EQUIVALENT = re.compile(rf"({w.COURSE.pattern}) \(or ((?:the |an )?equivalent[a-z ]*)\)")
LAST_ALTERNATIVE = re.compile(r"(?i)(?P<mark>[,;]?) or (?P<words>(?:(?! or | and )[^,;])+)$")


@lru_cache(maxsize=8192)
def parse(text: str, corequisites: str = "") -> Requirement:
    return all_of([_parse(text), qualified(_parse(corequisites), timing="before or with")])


def stated_in(description: str) -> str:
    """The prerequisites that a catalog gives at the end of a description."""
    label = w.IN_DESCRIPTION.search(description)
    return w.LABEL.sub("", description[label.start() :]) if label else ""


def restrictions_in(description: str) -> Requirement:
    """Limits on who may enrol, which catalogs often put in the description."""
    return all_of(condition(found[0]) for found in w.RESTRICTION.finditer(description))


def _parse(original: str) -> Requirement:
    text = " ".join(MARK.sub("", original).split())
    if w.NONE.fullmatch(text):
        return NOTHING
    if len(text) > MAX_LENGTH or text.endswith(("...", "…", ";", ",")):
        return Unclear(text, codes_in(text))
    tidied, groups = _tidied(text), Groups()
    try:
        return _read_sentences(_with_brackets(with_lab_pairs(tidied, groups), groups), groups)
    except AmbiguousError:
        return Unclear(text, codes_in(tidied))


def _tidied(text: str) -> str:
    text = text.replace("[", "(").replace("]", ")").replace(" & ", " and ").replace("−", "-")
    if text.startswith("(") and w.LABEL.match(text[1:]):
        text = text[1:].removesuffix(")")
    text = re.sub(r" (?=[,;.)])|(?<=\() |\.(?=[;,])", "", w.LABEL.sub("", text))
    text = re.sub(r"\b(and|or) \1\b", r"\1", w.COREQUISITE_LABEL.sub(". ", text).replace(".. ", ". "))
    text = re.sub(r"(?i)(co-?requisites?),", r"\1:", text)
    while (named := w.BARE_NUMBER.sub(r"\1\2 \3", text)) != text:
        text = named
    return w.FIXED_PHRASE.sub(lambda phrase: _held_together(phrase, text), text)


def _held_together(phrase: re.Match[str], text: str) -> str:
    if phrase[0].lower().startswith(" or ") and re.search(
        rf"(?:{w.COURSE.pattern}),?$", text[: phrase.start()]
    ):
        return phrase[0]  # "MATH 2 or higher" offers other courses
    return phrase[0].replace(" ", NO_BREAK)


def _with_brackets(text: str, groups: Groups) -> str:
    def read(found: re.Match[str]) -> str:
        if w.ASIDE.match(found[0]):
            return ""
        if not (w.COURSE.search(found[1]) or MARK.search(found[1])):
            return found[0].replace(" ", NO_BREAK) if re.search(r",|;|\.|\b(and|or) ", found[1]) else found[0]
        try:
            return groups.mark(found[0], _read_clauses(_clauses(found[1]), groups))
        except AmbiguousError:
            return groups.mark(found[0], groups.unclear(found[0]))

    text = OR_EQUIVALENT.sub(r"(\1 or \2)", text)
    for _ in range(MAX_NESTING):
        text = BRACKETS.sub(read, text)
    if text.count("(") != text.count(")") or re.search(rf"\([^)]*{MARK.pattern}", text):
        raise AmbiguousError
    return re.sub(r" +(?=[ ,;.]|$)", "", text)


def _clauses(sentence: str) -> list[tuple[str, str]]:
    """Each clause, with the "and" or "or" that opens it."""
    found = (re.fullmatch(r"(?i) ?(?:(and|or|plus)\b,? ?)?(.*)", part) for part in sentence.split(";"))
    return [((part[1] or "").lower().replace("plus", "and"), part[2]) for part in found if part]


def _read_sentences(text: str, groups: Groups) -> Requirement:
    required: list[Requirement] = []
    remarks = Remarks(groups.spelt(text))
    for sentence in filter(None, w.SENTENCE_END.split(text)):
        kept: list[tuple[str, str]] = []
        for word, clause in _clauses(sentence.strip()):
            if not remarks.take(groups.spelt(clause), follows=bool(kept or required)):
                kept.append((word, clause))
        if kept and kept[0][0] == "or":
            if not required:
                raise AmbiguousError
            required = [any_of([all_of(required), _read_sentence(kept, groups)])]
        elif kept:
            required.append(_read_sentence(kept, groups, later=bool(required)))
    return remarks.applied_to(all_of(required))


def _read_sentence(clauses: list[tuple[str, str]], groups: Groups, later: bool = False) -> Requirement:
    words = groups.spelt("; ".join(f"{word} {clause}".strip() for word, clause in clauses))
    if later and not codes_in(words):
        return condition(words)
    *earlier, (word, last) = clauses
    # A closing "or consent" may waive the whole sentence, so it is read as doing so.
    ending = LAST_ALTERNATIVE.search(last)
    if ending and _may_replace_all(groups.spelt(ending["words"]), words):
        rest = last[: ending.start()]
        if "," not in rest or re.search(r"(?i)(?:, |,[^,]* )(?:and|or) [^,]*$", rest):
            consent = condition(groups.spelt(ending["words"]))
            return any_of([_read_sentence([*earlier, (word, rest)], groups, later), consent])
    tree = _read_clauses(clauses, groups)
    if later and isinstance(tree, Unclear):
        raise AmbiguousError  # it names courses, and may be another way in
    return tree


def _may_replace_all(alternative: str, sentence: str) -> bool:
    """Consent may stand in for every course. So may a placement or an equivalent, unless it is one exam."""
    one_subject = len({code.split()[0] for code in codes_in(sentence)}) == 1
    general = one_subject or (", or " in sentence and not re.search(r"\d", alternative))
    stands_in = w.CONSENT.search(alternative) or (general and w.ABOUT_A_COURSE.search(alternative))
    return bool(stands_in) and not codes_in(alternative)


def _read_clauses(clauses: list[tuple[str, str]], groups: Groups) -> Requirement:
    items: list[Requirement] = []
    grade, grade_is_for_list = "", False
    for word, clause in clauses:
        try:
            item = read_clause(clause, groups)
        except AmbiguousError:
            unfinished = ":" in clause or (w.OPENS_GROUP.match(clause) and " or " not in clause)
            if unfinished or any(words.search(clause) for words in (w.CHOICE, w.WAIVER, w.EXCEPTION)):
                raise  # its list, or its exception, may run on past the semicolon
            item = groups.unclear(clause)
        if opening := w.GRADE_BEFORE.search(clause):
            grade, grade_is_for_list = opening["grade"], bool(opening["list"])
        elif word == "or" or grade_is_for_list:
            item = qualified(item, grade)
        items.append(item)
    if any(_has_paths(item) and word != "or" for item, (word, _) in zip(items, clauses[1:], strict=False)):
        raise AmbiguousError  # what follows may belong to the last major's path alone
    return join(items, [Joint(SEMICOLON, word) for word, _ in clauses[1:]])


def _has_paths(tree: Requirement) -> bool:
    return isinstance(tree, AnyOf) and is_path(tree.parts[-1])
