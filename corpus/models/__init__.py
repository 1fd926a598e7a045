from .documents import Chunk, Document, Origin, State, StoredFile
from .learned import Repeats, Revision
from .rules import PrefixRule, Synonym
from .units import Unit
from .vectors import Embedding, VectorSpace

__all__ = [
    "Chunk",
    "Document",
    "Embedding",
    "Origin",
    "PrefixRule",
    "Repeats",
    "Revision",
    "State",
    "StoredFile",
    "Synonym",
    "Unit",
    "VectorSpace",
]
