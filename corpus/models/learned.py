import uuid

from django.db import models


class Revision(models.Model):
    """The one row that counts changes to the corpus, for derived data to catch up from.

    Ids are not handed out in commit order. These numbers are: a writer holds this row until it commits.
    """

    number = models.BigIntegerField(default=0)
    last_deletion = models.BigIntegerField(default=0)
    # Another epoch (a new or restored database) tells each host that its keyword index is foreign.
    epoch = models.UUIDField(default=uuid.uuid4)

    def __str__(self) -> str:
        return str(self.number)

    @classmethod
    def current(cls) -> "Revision":
        return cls.objects.get_or_create(pk=1)[0]

    @classmethod
    def lock(cls) -> "Revision":
        """Become the corpus's only writer until the transaction ends."""
        return cls.objects.select_for_update().get_or_create(pk=1)[0]

    def advance(self, *, deleting: bool = False) -> int:
        self.number += 1
        if deleting:
            self.last_deletion = self.number
        self.save()
        return self.number


class Repeats(models.Model):
    """Hashes of the lines that repeat across one host's pages."""

    host = models.TextField(primary_key=True)
    pages = models.PositiveIntegerField(help_text="How many pages they were learned from.")
    local = models.BinaryField()
    common = models.BinaryField()
    site_wide = models.BinaryField()

    def __str__(self) -> str:
        return self.host
