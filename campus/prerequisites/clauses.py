"""One clause, with no semicolon in it, to a tree: its courses, conditions and the words that qualify them."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from corpus.language.courses import normalise_code

from . import wording as w
from .grouping import COMMA, PHRASE, WORD, AmbiguousError, Joint, join
from .tree import AllOf, AnyOf, Condition, Requirement, Take, Unclear, all_of, any_of

NO_BREAK = "\xa0"
FIRST_MARK = 0xE000
MARK = re.compile("[\ue000-\uf8ff]")
JOINT = re.compile(r"(?i)(,(?!\xa0) ?(?:(?:and/or|and|or|plus)(?: |$))?| (?:and/or|and|or|plus)(?: |$))")
LISTED = re.compile(rf"(?:(?:{w.COURSE.pattern})(?:(?:,? (?:and|or) |, ?)(?=[A-Z]{{2}}|\d))?)++")


class Groups:
    """Parts of the text that have been read already. Each is replaced by one private-use character."""

    def __init__(self) -> None:
        self.found: list[tuple[str, Requirement]] = []

    def mark(self, text: str, tree: Requirement) -> str:
        self.found.append((self.spelt(text), tree))
        return chr(FIRST_MARK + len(self.found) - 1)

    def tree(self, mark: str) -> Requirement:
        return self.found[ord(mark) - FIRST_MARK][1]

    def spelt(self, text: str) -> str:
        return MARK.sub(lambda mark: self.found[ord(mark[0]) - FIRST_MARK][0], text).replace(NO_BREAK, " ")

    def unclear(self, text: str) -> Unclear:
        return Unclear(self.spelt(text), codes_in(self.spelt(text)))


def codes_in(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(normalise_code, w.COURSE.findall(text))))


def with_each_course(tree: Requirement, change: Callable[[Take], Take]) -> Requirement:
    if isinstance(tree, AllOf | AnyOf):
        return replace(tree, parts=tuple(with_each_course(part, change) for part in tree.parts))
    return change(tree) if isinstance(tree, Take) else tree


def qualified(tree: Requirement, grade: str = "", timing: Any = "before") -> Requirement:
    """Give a grade and a timing to the courses that have none of their own."""
    return with_each_course(
        tree, lambda t: Take(t.code, t.min_grade or grade, timing if t.timing == "before" else t.timing)
    )


def condition(text: str) -> Condition | Unclear:
    kind: Any = next((kind for kind, words in w.KINDS.items() if words.search(text)), "other")
    if kind == "consent":  # whose consent it is may be cut off without changing what is needed
        return Condition(re.sub(r"(?i)^(?:by|with) |(?: (?:of|from|the))+$", "", text), kind)
    if w.CUT_SHORT.search(text):
        return Unclear(f"{text}…")
    return Condition("a higher course" if text in ("higher", "above") else text, kind)


def read_clause(text: str, groups: Groups) -> Requirement:
    if re.search(r"(?i)\beither (?!.* or )", text):
        raise AmbiguousError
    text = _with_choices(text, groups)
    pieces = JOINT.split(text)
    items: list[Requirement] = []
    joints = [_joint(joint, after) for joint, after in zip(pieces[1::2], pieces[2::2], strict=True)]
    grade, timing = "", "before"
    for piece in pieces[::2]:
        rest, grade, timing = _opening(piece.strip(), grade, timing)
        item, closing_grade = _item(rest, groups) if _names_a_course(rest) else (_words(piece.strip()), "")
        items.append(qualified(item, closing_grade or grade, timing))
        if closing_grade and "(" not in rest:
            items = [qualified(earlier, closing_grade) for earlier in items]
    if joints and not joints[-1].word and isinstance(items[-1], Unclear):
        raise AmbiguousError  # a list cut off before its "and" or "or"
    return join(*_with_fields_joined(items, joints))


def _joint(text: str, after: str) -> Joint:
    word = text.strip(", ").lower().replace("plus", "and").replace("and/or", "or")
    opens = any(phrase.match(after) for phrase in (w.OPENS_GROUP, w.EARLIER_OR_WITH, w.WITH, w.GRADE_BEFORE))
    return Joint(COMMA if "," in text else PHRASE if opens and word == "and" else WORD, word)


def _opening(text: str, grade: str, timing: str) -> tuple[str, str, str]:
    """Take off the words before a course. A grade or a timing holds for the rest of the clause."""
    while True:
        if found := w.GRADE_BEFORE.match(text):
            grade = found["grade"]
        elif found := w.EARLIER_OR_WITH.match(text):
            timing = "before or with"
        elif found := w.WITH.match(text):
            timing = "with"
        elif not (found := w.FILLER_BEFORE.match(text)):
            return text, grade, timing
        text = text[found.end() :]


def _item(text: str, groups: Groups) -> tuple[Requirement, str]:
    """A course or a group, and the grade that follows it."""
    rest, grade, timing = w.FILLER_AFTER.sub("", text), "", "before"
    if found := w.MAY_BE_CONCURRENT.search(rest):
        rest, timing = rest[: found.start()], "before or with"
    if found := w.GRADE_AFTER.search(rest):
        rest, grade = rest[: found.start()], found["grade"]
    if (found := w.TITLE.search(rest)) and not w.NOT_A_TITLE.search(found[0]):
        rest = rest[: found.start()]
    if MARK.fullmatch(rest):
        return qualified(groups.tree(rest), timing=timing), grade
    if w.COURSE.fullmatch(rest):
        return qualified(Take(normalise_code(rest)), timing=timing), grade
    if w.ABOUT_A_COURSE.search(text) and not w.HEDGE.search(text) and not w.COURSE.match(text):
        if re.search(r"(?i)equivalent|eligib", text):
            raise AmbiguousError  # the word may hold for the courses after this one too
        return condition(groups.spelt(text)), ""
    if re.fullmatch(rf"(?:{w.COURSE.pattern}) (?i:test[- ]?out|placement|series)", text):
        return condition(text), ""
    raise AmbiguousError


def _names_a_course(text: str) -> bool:
    return bool(w.COURSE.search(text) or MARK.search(text))


def _words(text: str) -> Requirement:
    if w.HEDGE.search(text.replace(f"or{NO_BREAK}above", "")):
        raise AmbiguousError
    return condition(text.replace(NO_BREAK, " "))


def _with_fields_joined(
    items: list[Requirement], joints: list[Joint]
) -> tuple[list[Requirement], list[Joint]]:
    """ "History, politics, or sociology majors" is one condition."""
    for index in reversed(range(len(joints))):
        left, right = items[index : index + 2]
        if isinstance(left, Condition) and isinstance(right, Condition) and right.kind == "major":
            joint = joints[index]
            either = joint.word == "or" or (not joint.word and " or " in right.text)
            if either and (left.kind == "major" or (left.kind == "other" and len(left.text.split()) < 4)):
                text = f"{left.text}{',' * (joint.level == COMMA)} {joint.word} {right.text}"
                items[index : index + 2] = [Condition(" ".join(text.split()), "major")]
                del joints[index]
    return items, joints


def _with_choices(text: str, groups: Groups) -> str:
    """Mark each "two of A, B, C"."""
    for choice in reversed(list(w.CHOICE.finditer(text))):
        if listed := LISTED.match(text, choice.end()):
            codes, count = codes_in(listed[0]), w.COUNTS.index(choice["count"].lower()) + 1
            ands = listed[0].count(" and ")
            closing = re.search(rf" and (?:{w.COURSE.pattern})$", listed[0])
            if len(codes) <= count or (ands and (ands > 1 or " or " in listed[0] or not closing)):
                raise AmbiguousError
            courses = tuple(map(Take, codes))
            tree = AnyOf(courses, count) if count > 1 else any_of(courses)
            before = re.sub(r"(?<!,) and $", ", and ", text[: choice.start()])
            text = before + groups.mark(text[choice.start() : listed.end()], tree) + text[listed.end() :]
    return text


def with_lab_pairs(text: str, groups: Groups) -> str:
    """A lecture and its lab belong together, whatever stands around them."""

    def marked(pair: re.Match[str]) -> str:
        return groups.mark(pair[0], all_of(Take(f"{pair[1]} {pair[2]}{lab}") for lab in ("", "L")))

    return w.LAB_PAIR.sub(marked, text)
