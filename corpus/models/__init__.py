from .documents import Chunk, Document, Origin, State, StoredFile
from .history import NOBODY, Author, Change, KeptPage, Submission, Version, WaitingPage
from .learned import Repeats, Revision
from .rules import PrefixRule, Synonym
from .scans import ScannedPage
from .units import Unit
from .vectors import Embedding, VectorSpace

__all__ = [
    "NOBODY",
    "Author",
    "Change",
    "Chunk",
    "Document",
    "Embedding",
    "KeptPage",
    "Origin",
    "PrefixRule",
    "Repeats",
    "Revision",
    "ScannedPage",
    "State",
    "StoredFile",
    "Submission",
    "Synonym",
    "Unit",
    "VectorSpace",
    "Version",
    "WaitingPage",
]
