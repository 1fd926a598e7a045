"""A `graph` card as a tree, each course above what it needs, so that it fits a phone."""

from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]


@dataclass
class Box:
    """A course; or, with no code, a condition, or the heading of a group such as "One of"."""

    code: str = ""
    label: str = ""
    note: str = ""
    done: bool = False
    is_choice: bool = False
    parts: list["Box"] = field(default_factory=list)

    @property
    def rows(self) -> list[list["Box"]]:
        """Options with nothing under them share a line."""
        plain = [part for part in self.parts if self.is_choice and not part.parts]
        rest = ([part] for part in self.parts if part.parts or not self.is_choice)
        return [plain, *rest] if plain else list(rest)


def lay_out(card: Json) -> Box:
    """The first node is the goal. A course that several need is opened up once, nearest the top."""
    nodes = {node["id"]: node for node in card["nodes"]}
    unopened = {code: node.get("needs") or _from_edges(card, code) for code, node in nodes.items()}
    waiting: list[Box] = []

    def box(need: Json) -> Box:
        if code := need.get("course"):
            node = nodes.get(code, {})
            waiting.append(Box(code, node.get("label", ""), need.get("note", ""), bool(node.get("done"))))
            return waiting[-1]
        if "any" in need:
            heading = "One of" if need["count"] == 1 else f"{need['count']} of"
            return Box(label=heading, is_choice=True, parts=list(map(box, need["any"])))
        return Box(label=need.get("text", "All of"), parts=list(map(box, need.get("all", ()))))

    goal = box({"course": card["nodes"][0]["id"]})
    for course in waiting:
        if needs := unopened.pop(course.code, None):
            course.parts = list(map(box, needs.get("all", [needs])))
    return goal


def _from_edges(card: Json, code: str) -> Json:
    """An answer stored with edges alone does not say which alternatives belong together."""
    edges = [edge for edge in card["edges"] if edge["to"] == code]
    sure = [{"course": edge["from"]} for edge in edges if edge["kind"] != "either"]
    some = [{"course": edge["from"]} for edge in edges if edge["kind"] == "either"]
    return {"all": [*sure, *([{"text": "Some of these, as the text says", "all": some}] if some else [])]}
