"""Prerequisites: `parse` the catalog's words into a tree, then `evaluate` it for a student."""

from .evaluation import Verdict, evaluate
from .parsing import parse, restrictions_in, stated_in
from .tree import (
    AllOf,
    AnyOf,
    Condition,
    Requirement,
    Take,
    Unclear,
    all_of,
    courses_in,
    describe,
    is_parsed,
    leaves,
)

__all__ = [
    "AllOf",
    "AnyOf",
    "Condition",
    "Requirement",
    "Take",
    "Unclear",
    "Verdict",
    "all_of",
    "courses_in",
    "describe",
    "evaluate",
    "is_parsed",
    "leaves",
    "parse",
    "restrictions_in",
    "stated_in",
]
