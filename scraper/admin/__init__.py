from . import addresses, runs, scrapers

__all__ = ["addresses", "runs", "scrapers"]
