"""What Word, Excel and PowerPoint files share: each is a zip of XML parts."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from lxml import etree

from corpus.page import UnreadableError

COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
# Other files, earlier versions, and copies of the data behind a chart, a link or a pivot table.
UNSEEN_PART = re.compile(r"embeddings/|revisions/|pivotcache|externallink|connections|model/|vbaproject")


@contextmanager
def opened(content: bytes, kind: str, max_xml_bytes: int) -> Iterator[zipfile.ZipFile]:
    """The parts, once they are known to be of a safe size. A failure while reading them names the cause."""
    if content.startswith(COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise UnreadableError("It is encrypted. Save a copy without the password.")
        raise UnreadableError(f"It is in the format of {kind} 97–2003. Save it again in today's format.")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as parts:
            # Any part may be read as XML, whatever its name. Pictures barely shrink, so this leaves them out.
            if sum(part.file_size - part.compress_size for part in parts.infolist()) > max_xml_bytes:
                raise UnreadableError(f"Its text unpacks to more than {max_xml_bytes >> 20} MB.")
            yield parts
    except UnreadableError:
        raise
    except Exception as error:  # the libraries report damage with errors of every type
        raise UnreadableError(f"It is corrupt, or was not saved by {kind}.") from error


def xml_of(content: bytes) -> etree._Element:
    return etree.fromstring(content, etree.XMLParser(resolve_entities=False, remove_comments=True))


def has_unseen_parts(parts: zipfile.ZipFile) -> bool:
    """Whether the file carries comments or data that its pages do not show."""
    return any(
        UNSEEN_PART.search(name.lower())
        or (
            re.search(r"comment[^/]*\.xml$", name.lower())
            and "".join(xml_of(parts.read(name)).itertext()).strip()
        )
        for name in parts.namelist()
    )
