from django.db import models

from corpus.models import KeptPage

from .addresses import Address
from .runs import Run


class Proposal(KeptPage):
    """A new or changed page that a crawl has read. It is published once the run has been judged."""

    address = models.OneToOneField(Address, models.CASCADE, primary_key=True, related_name="proposal")
    run = models.ForeignKey(Run, models.CASCADE, related_name="proposals")
    validators = models.JSONField(default=dict, help_text="The address gets them once this is published.")
    text_hash = models.CharField(max_length=32)
    likenesses = models.JSONField(default=list, help_text="Pairs of hashes, of the stored text and of this.")
    doubt = models.TextField(blank=True, help_text="Why it waits for an editor.")
    is_widespread = models.BooleanField(default=False, help_text="The doubt is not about this page alone.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.address)
