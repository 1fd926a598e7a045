from .addresses import Address, Role, Verdict
from .runs import LogLine, Run
from .scrapers import Scraper

__all__ = ["Address", "LogLine", "Role", "Run", "Scraper", "Verdict"]
