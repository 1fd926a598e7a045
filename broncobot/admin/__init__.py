"""What the whole admin shares: its look, its home page, accounts and the record of changes."""

from django.db.models.signals import post_migrate

from broncobot.editors import update_editors

from . import accounts, changes, lockouts

__all__ = ["accounts", "changes", "lockouts"]

post_migrate.connect(update_editors, dispatch_uid="editors")
