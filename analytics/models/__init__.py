from .audit import Audit, AuditedPage, Subscription
from .evaluations import KeptQuestion, Outcome, Rating, Result, Run
from .gaps import Gap, Miss
from .live import CatchUp, DaySummary, LiveScore

__all__ = [
    "Audit",
    "AuditedPage",
    "CatchUp",
    "DaySummary",
    "Gap",
    "KeptQuestion",
    "LiveScore",
    "Miss",
    "Outcome",
    "Rating",
    "Result",
    "Run",
    "Subscription",
]
