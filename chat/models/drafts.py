from django.contrib.postgres.fields import ArrayField
from django.db import models


class Draft(models.Model):
    """What the site says to one question, worked out in the background. Derived, so it can be made again."""

    class State(models.TextChoices):
        ANSWERED = "answered"
        RECORDS = "records", "Answered from campus facts"
        UNSURE = "unsure"
        DISAGREE = "disagree", "Pages disagree"
        SILENT = "silent", "The site does not say"

    GOOD = (State.ANSWERED, State.RECORDS)

    key = models.TextField(primary_key=True, help_text="A standard question's id, or a card's question.")
    state = models.CharField(max_length=10, choices=State, blank=True)
    quotation = models.JSONField(null=True)
    text = models.TextField(blank=True, help_text="Markdown, if a language model wrote it.")
    sources = models.JSONField(default=list, help_text="Of the text.")
    documents = ArrayField(models.BigIntegerField(), default=list, help_text="Those that it rests on.")
    revision = models.BigIntegerField(default=0, help_text="Of the corpus, up to which no change affects it.")
    basis = models.BigIntegerField(default=0, help_text="A hash of all else that it was drafted from.")
    due = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key
