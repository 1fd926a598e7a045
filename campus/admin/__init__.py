from . import kinds, profile, sources

__all__ = ["kinds", "profile", "sources"]
