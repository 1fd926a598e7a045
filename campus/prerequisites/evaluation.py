"""Whether a student's courses meet a requirement: yes, no or unknown."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from corpus.language.courses import normalise_code

from .tree import NOTHING, AllOf, AnyOf, Requirement, Take, all_of, any_of, describe

Answer = Literal["yes", "no", "unknown"]
WORST_FIRST: list[Answer] = ["no", "unknown", "yes"]
GRADES = ["F", "D-", "D", "D+", "C-", "C", "C+", "B-", "B", "B+", "A-", "A", "A+"]


@dataclass(frozen=True)
class Verdict:
    eligible: Answer
    remaining: Requirement = NOTHING
    """The part of the tree that is not known to be met."""
    assumed: tuple[Take, ...] = ()
    """Completed courses whose minimum grade was taken as met, since no grade was given."""

    @property
    def missing(self) -> list[str]:
        """Each thing still needed, in words."""
        parts = self.remaining.parts if isinstance(self.remaining, AllOf) else [self.remaining]
        return [describe(part) for part in parts]


def evaluate(
    tree: Requirement,
    completed: Iterable[str],
    enrolled: Iterable[str] = (),
    grades: Mapping[str, str] | None = None,
) -> Verdict:
    """`enrolled` holds the courses to be taken in the same term."""
    known = {normalise_code(code): grade.strip().upper() for code, grade in (grades or {}).items()}
    done = dict.fromkeys(map(normalise_code, completed), "") | known
    return _judge(tree, done, set(map(normalise_code, enrolled)))


def _judge(tree: Requirement, done: dict[str, str], enrolled: set[str]) -> Verdict:
    if isinstance(tree, Take):
        return _judge_course(tree, done, enrolled)
    if not isinstance(tree, AllOf | AnyOf):
        return Verdict("unknown", tree)
    verdicts = [_judge(part, done, enrolled) for part in tree.parts]
    answers = [verdict.eligible for verdict in verdicts]
    assumed = tuple(take for verdict in verdicts for take in verdict.assumed)
    if isinstance(tree, AllOf):
        worst = min(answers, key=WORST_FIRST.index, default=WORST_FIRST[-1])
        return Verdict(worst, all_of(verdict.remaining for verdict in verdicts), assumed)
    met = sorted((v for v in verdicts if v.eligible == "yes"), key=lambda verdict: len(verdict.assumed))
    short = tree.count - len(met)
    if short <= 0:
        return Verdict(
            "yes", assumed=tuple(take for verdict in met[: tree.count] for take in verdict.assumed)
        )
    left = tuple(verdict.remaining for verdict in verdicts if verdict.eligible != "yes")
    possible = answers.count("unknown") >= short
    return Verdict(
        "unknown" if possible else "no", AnyOf(left, short) if short > 1 else any_of(left), assumed
    )


def _judge_course(take: Take, done: dict[str, str], enrolled: set[str]) -> Verdict:
    if take.timing != "before" and take.code in enrolled:
        return Verdict("yes")
    grade = done.get(take.code) if take.timing != "with" else None
    if grade == "":
        return Verdict("yes", assumed=(take,) if take.min_grade else ())
    if grade is not None and (grade not in GRADES or take.min_grade not in ["", *GRADES]):
        return Verdict("yes") if grade in ("P", "CR") and not take.min_grade else Verdict("unknown", take)
    if grade is not None and GRADES.index(grade) >= GRADES.index(take.min_grade or "D-"):
        return Verdict("yes")
    # The student may yet enrol in a corequisite, so its absence is not a no.
    return Verdict("no" if take.timing == "before" else "unknown", take)
