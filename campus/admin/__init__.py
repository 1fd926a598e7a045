from . import imports, kinds, profile, sources

__all__ = ["imports", "kinds", "profile", "sources"]
