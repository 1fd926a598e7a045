"""The questions that students ask on every campus, read from one file for each kind of office."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).with_name("questions")
NO_OFFICE = "general"


@dataclass(frozen=True)
class Standard:
    id: str
    asks: str
    """The standard wording."""
    office: str = ""
    """The `OfficeKind` that owns the subject on most campuses; empty if no one office does."""
    fact: str = ""
    """What answers it: money, date, hours, phone, email, contact, place, quantity, steps, yes_no, list,
    link or definition."""
    terms: tuple[str, ...] = ()
    """What campus pages call the subject."""
    titles: tuple[str, ...] = ()
    """Usual titles of the page that answers."""
    says: str = ""
    """A sentence shaped like the answer, with no real value in it."""
    needs: tuple[str, ...] = ()
    """The concepts that an answer must mention, the subject first. Each lists its phrases, with commas."""
    clues: tuple[str, ...] = ()
    """Words that the answer tends to hold."""
    not_about: tuple[str, ...] = ()
    """Words that mark a look-alike passage as another subject or a special case."""
    audiences: tuple[str, ...] = ()
    """Those whose answer differs."""
    also: tuple[str, ...] = ()
    """Other kinds of office that own it on some campuses."""
    wordings: tuple[str, ...] = ()
    spanish: tuple[str, ...] = ()

    def __hash__(self) -> int:
        """It keys several caches, and hashing every wording took longer than what they save."""
        return hash((self.id, self.asks))


@cache
def standards() -> dict[str, Standard]:
    """By id."""
    found = {}
    for path in sorted(FOLDER.glob("*.toml")):
        for entry in tomllib.loads(path.read_text("utf-8"))["question"]:
            fields: dict[str, Any] = {
                name: tuple(value) if isinstance(value, list) else value for name, value in entry.items()
            }
            found[entry["id"]] = Standard(office="" if path.stem == NO_OFFICE else path.stem, **fields)
    return found
