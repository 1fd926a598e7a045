import html
import re
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from ..words import unaccented

Key = tuple[Hashable, ...]


class Mention(NamedTuple):
    start: int
    end: int
    needs: tuple[frozenset[Key], ...]
    """Supported when the sources hold at least one key of each set."""

    @property
    def kind(self) -> str:
        return max(str(key[0]) for key in self.needs[-1])


def mention(found: re.Match[str], *keys: Key, group: int | str = 0) -> Mention:
    """A mention that needs every one of these keys."""
    return Mention(*found.span(group), tuple(frozenset([key]) for key in keys))


def blanked(text: str, mentions: Iterable[Mention]) -> str:
    """The text with these mentions struck out, so that no later reader takes their digits for its own."""
    characters = list(text)
    for start, end, _ in mentions:
        characters[start:end] = "~" * (end - start)
    return "".join(characters)


def tidy(text: str) -> str:
    """Markdown as plain text with plain dashes and single spaces. Lines and table bars stay."""
    text = html.unescape(re.sub(r"&#\d{8,}", " ", text))
    text = re.sub("[‐-―−]|--", "-", unaccented(text))
    text = re.sub(r"\]\((?:mailto|tel):([^\s()?]{1,200})[^()\[\n]{0,200}\)", r" \1 ", text)
    text = re.sub(
        r"\]\([^\s()\[]{0,500}(?: \"[^\"\n]{0,200}\")?\)|https?://[^\s\"|)]+|\[\^?\d{1,2}\]", " ", text
    )
    text = re.sub(r"<br ?/?>|[\[\]]", " ", re.sub(r"[*`\\]", "", text))
    text = re.sub(r"(?<!\w)_{1,2}(?=[^\W_])|(?<=[^\W_])_{1,2}(?![\w@])", "", text)
    return re.sub(r"[^\S\n]+", " ", text)


def cells(text: str, label: str) -> list[str]:
    """The values that a table's header or row name marks with this label."""
    marked = re.compile(label, re.I)
    found: list[str] = []
    columns: set[int] | None = None
    whole_table = False
    for line in text.splitlines():
        if "|" not in line:
            columns = None
            whole_table = bool(marked.search(line)) if line.strip() else whole_table
            continue
        row = [cell.strip() for cell in line.strip(" |").split("|")]
        labelled = {index for index, cell in enumerate(row) if marked.search(cell)}
        if columns is None:
            columns = labelled
        everything = 0 in labelled or 0 in columns or (whole_table and not columns)
        found += [cell for index, cell in enumerate(row) if everything or index in columns]
    return found
