from .handoffs import Handoff, StaffReply
from .mail import AlertRecipient, Mail
from .notices import Notice
from .staff import READ_URGENT, Membership

__all__ = ["READ_URGENT", "AlertRecipient", "Handoff", "Mail", "Membership", "Notice", "StaffReply"]
