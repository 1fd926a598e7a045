from .evaluations import KeptQuestion, Outcome, Rating, Result, Run
from .gaps import Gap, Miss
from .live import CatchUp, DaySummary, LiveScore

__all__ = [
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
]
