import re
from dataclasses import dataclass

from .addresses import page_key

# A reader's marks in the Markdown. They are comments, so cleaning takes them out.
UNREAD_PICTURE = "<!-- picture -->"
RECOGNISED = "<!-- recognised -->"
PICTURE_PAGE = re.compile(rf"<!-- page (\d{{1,6}}) -->\n\n{UNREAD_PICTURE}")
# A title goes wherever its document is listed or cited, and so does this warning.
RECOGNISED_NOTE = " (text recognised from a scan)"


@dataclass(frozen=True)
class Page:
    """What a reader makes of a file or a fetched page, and what `ingest` takes."""

    markdown: str
    """A line `<!-- page 3 -->` marks where a page of a PDF starts."""
    url: str = ""
    title: str = ""
    """Left empty, the first heading is the title."""
    name: str = ""
    """The file's name, or another stable name: the identity of a page that has no URL."""
    site: str = ""
    content: bytes = b""
    """The file itself, when it is to be kept so that a better reader can read it again."""
    is_whole: bool = False
    """The file holds nothing that the editor could not see, so it may be offered for download."""
    warning: str = ""
    """What the reader had to leave out, for the editor."""

    @property
    def key(self) -> str:
        return page_key(self.url) if self.url else f"file:{self.name or self.title}".lower()

    @property
    def pictures(self) -> list[int]:
        """The pages of the file whose text has yet to be recognised."""
        return list(map(int, PICTURE_PAGE.findall(self.markdown)))

    @property
    def label(self) -> str:
        return self.name or self.url or self.title

    @property
    def fallback_title(self) -> str:
        last_part = (self.name if not self.url else self.key).rsplit("/", 1)[-1]
        return re.sub(r"[-_]+", " ", re.sub(r"\.\w{2,5}$", "", last_part)).strip() or "Untitled"


def stem_of(name: str) -> str:
    """A file's name without its folder, its type, letter case, or the mark that a second download gets."""
    stem = re.sub(r"\.\w{2,8}$", "", name.rsplit("/", 1)[-1].lower())
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(\(\d+\)|\bcopy( \d+)?)$", "", stem)))[:200]


class UnreadableError(Exception):
    """A file that cannot be read. The message names the cause, for an editor."""
