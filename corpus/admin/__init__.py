from . import chunks, documents, rules

__all__ = ["chunks", "documents", "rules"]
