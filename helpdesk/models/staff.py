from django.contrib.auth.models import User
from django.db import models

from campus.models import Office

READ_URGENT = "helpdesk.read_urgent"


class Membership(models.Model):
    """An editor who belongs to offices works on what is theirs, and on nothing else."""

    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    # Protected, since an editor left with no office would have the whole campus.
    office = models.ForeignKey(Office, models.PROTECT, related_name="memberships")

    class Meta:
        default_permissions = ()
        permissions = [("read_urgent", "Can read urgent conversations")]
        constraints = [models.UniqueConstraint(fields=["user", "office"], name="a_member_once")]

    def __str__(self) -> str:
        return f"{self.user} in {self.office}"
