"""Joining a list's items into a tree, where its punctuation leaves only one way to do so."""

from dataclasses import dataclass
from itertools import pairwise

from .tree import AllOf, Condition, Requirement, all_of, any_of, courses_in, leaves

WORD, PHRASE, COMMA, SEMICOLON = range(4)


class AmbiguousError(Exception):
    """The text can be read in ways that would give a student different answers."""


@dataclass(frozen=True)
class Joint:
    level: int
    word: str
    """`and`, `or`, or empty for bare punctuation."""


def join(items: list[Requirement], joints: list[Joint]) -> Requirement:
    """Split at the strongest punctuation, whose joints must all mean the same."""
    if not joints:
        return items[0]
    if all(_kind(item) == "major" for item in items) and {joint.word for joint in joints} - {""} == {"or"}:
        return any_of(items)
    level = max(joint.level for joint in joints)
    cuts = [index for index, joint in enumerate(joints) if joint.level == level]
    spans = list(pairwise([-1, *cuts, len(joints)]))
    parts = [join(items[start + 1 : end + 1], joints[start + 1 : end]) for start, end in spans]
    words = [joints[index].word for index in cuts]
    if level == COMMA and words[-1] == "or" and _opens_with_its_own_condition(items, joints, parts):
        return all_of([items[0], join(items[1:], joints[1:])])
    if level == COMMA and joints[-1].level < COMMA and _is_condition(items[-1]):
        inner = joints[-1].word  # in "A, B, or C and senior standing", the condition is not C's alone
        if words[-1] and inner != words[-1] and not _is_condition(items[-2]):
            return _joined(inner, [join(items[:-1], joints[:-1]), items[-1]])
    if level == COMMA and not words[-1] and "or" in (joint.word for joint in joints[cuts[-1] :]):
        raise AmbiguousError  # "A, B or C" is written for both "A and (B or C)" and "A or B or C"
    inner_and = any(joint.level < COMMA and joint.word == "and" for joint in joints)
    if level == COMMA and words[-1] == "or" and not all(words) and "and" not in words and inner_and:
        raise AmbiguousError  # "A and B, C, or D"
    return _flat(parts, words)


def _opens_with_its_own_condition(
    items: list[Requirement], joints: list[Joint], parts: list[Requirement]
) -> bool:
    """In "CS major and A, B, or C", the major holds for all three."""
    opens = _is_condition(items[0]) and joints[0].level < COMMA and joints[0].word == "and"
    return opens and not any(isinstance(part, AllOf) and _is_condition(part.parts[0]) for part in parts[1:])


def _flat(parts: list[Requirement], words: list[str]) -> Requirement:
    if not words:
        return parts[0]
    # Bare punctuation means what the next word says, or "and" if none follows.
    meanings: list[str] = []
    following = "and"
    for word in reversed(words):
        following = word or following
        meanings.insert(0, following)
    if len(set(meanings)) == 1:
        if meanings[0] == "or" and not all(words) and _may_be_a_waiver(parts, words):
            raise AmbiguousError
        return _joined(meanings[0], parts)
    # A condition is never known to be met or unmet, so the widest scope cannot make an answer wrong.
    if _is_condition(parts[-1]):
        if meanings[-1] == "or" and not words[-2]:
            raise AmbiguousError
        return _joined(meanings[-1], [_flat(parts[:-1], words[:-1]), parts[-1]])
    if _is_condition(parts[0]) and words[0]:
        return _joined(meanings[0], [parts[0], _flat(parts[1:], words[1:])])
    raise AmbiguousError


def _may_be_a_waiver(parts: list[Requirement], words: list[str]) -> bool:
    """Whether "A, B, or consent" might mean both courses. It does not where each is one major's path."""
    if _kind(parts[-1]) != "consent" or words[-1] != "or" or "or" in words[:-1]:
        return False
    paths = all(map(is_path, parts[:-1]))
    return not paths and not any(_kind(part) == "placement" for part in parts)


def is_path(tree: Requirement) -> bool:
    """Whether it is what students of one major need, as in "CS minor and CS 1"."""
    return isinstance(tree, AllOf) and bool(tree.parts) and _kind(tree.parts[0]) == "major"


def _joined(word: str, parts: list[Requirement]) -> Requirement:
    return any_of(parts) if word == "or" else all_of(parts)


def _is_condition(tree: Requirement) -> bool:
    return not courses_in(tree)


def _kind(tree: Requirement) -> str:
    kinds = {leaf.kind if isinstance(leaf, Condition) else "" for leaf in leaves(tree)}
    return kinds.pop() if len(kinds) == 1 else ""
