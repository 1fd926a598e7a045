"""What Word and Excel files share: each is a zip of XML parts."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from corpus.page import UnreadableError

COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


@contextmanager
def opened(content: bytes, kind: str, max_xml_bytes: int) -> Iterator[io.BytesIO]:
    """The file, once it is known to be of a safe size. A failure while reading it names the cause."""
    if content.startswith(COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise UnreadableError("It is encrypted. Save a copy without the password.")
        raise UnreadableError(f"It is in the format of {kind} 97–2003. Save it again in today's format.")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as parts:
            # Any part may be read as XML, whatever its name. Pictures barely shrink, so this leaves them out.
            if sum(part.file_size - part.compress_size for part in parts.infolist()) > max_xml_bytes:
                raise UnreadableError(f"Its text unpacks to more than {max_xml_bytes >> 20} MB.")
        yield io.BytesIO(content)
    except UnreadableError:
        raise
    except Exception as error:  # the libraries report damage with errors of every type
        raise UnreadableError(f"It is corrupt, or was not saved by {kind}.") from error
