from .addresses import Address, Role, Verdict
from .proposals import Proposal
from .runs import LogLine, Run
from .scrapers import Scraper

__all__ = ["Address", "LogLine", "Proposal", "Role", "Run", "Scraper", "Verdict"]
