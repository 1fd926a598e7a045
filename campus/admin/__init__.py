from . import imports, kinds, offices, profile, sources

__all__ = ["imports", "kinds", "offices", "profile", "sources"]
