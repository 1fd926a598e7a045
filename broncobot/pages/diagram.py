"""A `graph` card as a tree, each course above its prerequisites, so that it fits a phone."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

KINDS = ("required", "corequisite", "either")


@dataclass
class Box:
    code: str
    label: str
    done: bool
    branches: list["Branch"] = field(default_factory=list)


@dataclass
class Branch:
    """One course, or several options side by side that have no prerequisites drawn."""

    kind: str
    boxes: list[Box]


@dataclass(frozen=True)
class Diagram:
    goals: list[Box]
    kinds: set[str]


def lay_out(card: dict[str, Any]) -> Diagram:
    """A course that several others need appears under each, with its own prerequisites only once."""
    nodes = {node["id"]: node for node in card["nodes"]}
    edges = [edge for edge in card["edges"] if edge["from"] in nodes and edge["to"] in nodes]
    needs = defaultdict(list)
    for edge in edges:
        needs[edge["to"]].append((edge.get("kind", "required"), edge["from"]))

    def box(code: str) -> Box:
        return Box(code, nodes[code].get("label") or "", bool(nodes[code].get("done")))

    goals: list[Box] = []
    drawn: set[str] = set()
    needed = {edge["from"] for edge in edges}
    # Courses that nothing needs come first. Two corequisites may each need the other.
    for goal in sorted(nodes, key=lambda code: code in needed):
        if goal in drawn:
            continue
        drawn.add(goal)
        goals.append(box(goal))
        queue = goals[-1:]
        for parent in queue:  # breadth first, so that a course is opened up where it is nearest the top
            for kind in KINDS:
                boxes = [box(code) for its_kind, code in needs[parent.code] if its_kind == kind]
                opened = [each for each in boxes if needs[each.code] and each.code not in drawn]
                plain = [each for each in boxes if each not in opened]
                rows = (
                    [plain, *([each] for each in opened)] if kind == "either" else [[each] for each in boxes]
                )
                parent.branches += [Branch(kind, row) for row in rows if row]
                drawn.update(each.code for each in boxes)
                queue += opened
    return Diagram(goals, {edge.get("kind", "required") for edge in edges})
