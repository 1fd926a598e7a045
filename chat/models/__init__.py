from .conversations import Answer, Conversation, Fallback, Feedback, Mode, Status
from .drafts import Draft
from .editorial import Category, CuratedAnswer, WebSearchDomain
from .safety import EmergencyContact, FalseAlarm
from .usage import DailyUsage, RecentRequests, TurnedAway

__all__ = [
    "Answer",
    "Category",
    "Conversation",
    "CuratedAnswer",
    "DailyUsage",
    "Draft",
    "EmergencyContact",
    "Fallback",
    "FalseAlarm",
    "Feedback",
    "Mode",
    "RecentRequests",
    "Status",
    "TurnedAway",
    "WebSearchDomain",
]
