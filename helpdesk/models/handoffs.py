import uuid

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from campus.models import Office


class Handoff(models.Model):
    """A question that a student sent to an office. It lasts as long as its conversation."""

    class State(models.TextChoices):
        WAITING = "waiting"
        ANSWERED = "answered"
        CLOSED = "closed"

    public_id = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    conversation = models.ForeignKey("chat.Conversation", models.CASCADE, related_name="handoffs")
    office = models.ForeignKey(Office, models.SET_NULL, null=True, blank=True, related_name="handoffs")
    message = models.TextField(help_text="Redacted.")
    email = models.EmailField("e-mail", blank=True)
    language = models.CharField(max_length=2, default="en")
    state = models.CharField(max_length=8, choices=State, default=State.WAITING, db_index=True)
    assignee = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    handled_at = models.DateTimeField(null=True, blank=True, help_text="The first reply, or the closing.")

    class Meta:
        verbose_name = "request"
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return f"Request {self.pk}"  # the record of changes outlives it, and must not quote the student


class StaffReply(models.Model):
    handoff = models.ForeignKey(Handoff, models.CASCADE, related_name="replies")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    signed = models.CharField(max_length=200, help_text="The office, as the student sees it.")
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"Reply to request {self.handoff_id}"
