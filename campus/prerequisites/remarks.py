"""Clauses that say something about the requirement: advice, a grade for all of it, exclusions and waivers."""

import re
from dataclasses import dataclass, field, replace

from . import wording as w
from .clauses import codes_in, with_each_course
from .grouping import AmbiguousError
from .tree import Condition, Requirement, Take, all_of, any_of


@dataclass
class Remarks:
    text: str
    grades: dict[str, str] = field(default_factory=dict)
    """By course code. The empty code stands for every course."""
    exclusions: list[Condition] = field(default_factory=list)
    waivers: list[Condition] = field(default_factory=list)

    def take(self, words: str, *, follows: bool) -> bool:
        """Keep the clause if it is a remark. Only advice can be one with no requirement before it."""
        if _is_advice(words, follows):
            return True
        outside_brackets = re.sub(r"\(.*?\)", "", words)
        grade = w.GRADE_FOR_ALL.fullmatch(words)
        if follows and grade and set(codes_in(words)) <= set(codes_in(self.text.partition(words)[0])):
            self.grades |= dict.fromkeys(codes_in(words) or [""], grade["grade"])
        elif follows and w.EXCLUSION.search(words):
            self.exclusions.append(Condition(words))
        elif follows and w.WAIVER.search(outside_brackets):
            if w.DEMAND.search(words) and not re.search(r"(?i)waive|bypass", words):
                raise AmbiguousError  # it cannot be told from one more rule
            self.waivers.append(Condition(words, "consent" if w.CONSENT.search(words) else "other"))
        elif w.EXCEPTION.search(outside_brackets):
            raise AmbiguousError
        else:
            return False
        return True

    def applied_to(self, tree: Requirement) -> Requirement:
        def graded(take: Take) -> Take:
            return replace(take, min_grade=self.grades.get(take.code) or self.grades.get("", take.min_grade))

        return any_of([all_of([with_each_course(tree, graded), *self.exclusions]), *self.waivers])


def _is_advice(words: str, follows: bool) -> bool:
    advice = w.ADVICE.search(words)
    if not advice or w.DEMAND.search(words):
        return False
    # In "CS 1, CS 2 recommended" or "CS 1, with CS 2 preferred", the first course may be required.
    before = words[: advice.start()]
    rest = re.sub(rf"{w.COURSE.pattern}|\b(?:and|or|is|are|strongly|highly)\b|[/,]", "", before).strip()
    plain_list = "," not in before or bool(re.search(r", (?:and|or) [^,]*$", before) and follows)
    return not codes_in(before) or (plain_list and (not rest or (follows and "," not in before)))
