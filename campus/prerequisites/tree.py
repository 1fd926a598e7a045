"""The and/or tree of what a course requires."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Take:
    code: str
    min_grade: str = ""
    timing: Literal["before", "before or with", "with"] = "before"


@dataclass(frozen=True)
class Condition:
    """Understood, but not something that a list of courses can settle."""

    text: str
    kind: Literal["consent", "major", "standing", "placement", "other"] = "other"


@dataclass(frozen=True)
class Unclear:
    """Text that could not be read with certainty, and the courses it names."""

    text: str
    codes: tuple[str, ...] = ()


@dataclass(frozen=True)
class AllOf:
    parts: tuple["Requirement", ...] = ()


@dataclass(frozen=True)
class AnyOf:
    parts: tuple["Requirement", ...]
    count: int = 1
    """How many of the parts are needed."""


Requirement = Take | Condition | Unclear | AllOf | AnyOf
NOTHING = AllOf()


def all_of(parts: Iterable[Requirement]) -> Requirement:
    return _joined(AllOf, parts)


def any_of(parts: Iterable[Requirement]) -> Requirement:
    return _joined(AnyOf, parts)


def _joined(join: type[AllOf] | type[AnyOf], parts: Iterable[Requirement]) -> Requirement:
    opened: list[Requirement] = []
    for part in parts:
        same = isinstance(part, join) and getattr(part, "count", 1) == 1
        opened += part.parts if same and isinstance(part, AllOf | AnyOf) else [part]
    flat = tuple(dict.fromkeys(opened))
    return flat[0] if len(flat) == 1 else join(flat)


def leaves(tree: Requirement) -> Iterator[Take | Condition | Unclear]:
    if isinstance(tree, AllOf | AnyOf):
        for part in tree.parts:
            yield from leaves(part)
    else:
        yield tree


def courses_in(tree: Requirement) -> list[str]:
    """Every course named, in order, those in unclear text too."""
    codes: list[str] = []
    for leaf in leaves(tree):
        codes += [leaf.code] if isinstance(leaf, Take) else leaf.codes if isinstance(leaf, Unclear) else []
    return list(dict.fromkeys(codes))


def is_parsed(tree: Requirement) -> bool:
    return not any(isinstance(leaf, Unclear) for leaf in leaves(tree))


def describe(tree: Requirement) -> str:
    """The tree in words, with brackets around inner groups."""
    match tree:
        case Take(code, grade, timing):
            when = {"before": "", "before or with": "before or at the same time", "with": "at the same time"}
            notes = ", ".join(filter(None, [grade and f"{grade} or better", when[timing]]))
            return f"{code} ({notes})" if notes else code
        case Condition(text):
            return text
        case Unclear(text):
            return f"“{text}”"
    words = [f"({describe(part)})" if _needs_brackets(part, tree) else describe(part) for part in tree.parts]
    if isinstance(tree, AnyOf) and tree.count > 1:
        return f"{tree.count} of {', '.join(words)}"
    return (" and " if isinstance(tree, AllOf) else " or ").join(words)


def _needs_brackets(part: Requirement, within: Requirement) -> bool:
    if isinstance(part, Condition):
        return isinstance(within, AllOf) and " or " in part.text
    return isinstance(part, AllOf | AnyOf)
