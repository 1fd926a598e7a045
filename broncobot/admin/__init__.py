"""What the whole admin shares: its look, its home page, accounts and the record of changes."""

from . import accounts, changes, lockouts, setup

__all__ = ["accounts", "changes", "lockouts", "setup"]
