from .conversations import Answer, Conversation, Fallback, Feedback, Mode, Status
from .editorial import Category, CuratedAnswer, EmergencyContact, WebSearchDomain
from .usage import DailyUsage, RecentRequests

__all__ = [
    "Answer",
    "Category",
    "Conversation",
    "CuratedAnswer",
    "DailyUsage",
    "EmergencyContact",
    "Fallback",
    "Feedback",
    "Mode",
    "RecentRequests",
    "Status",
    "WebSearchDomain",
]
