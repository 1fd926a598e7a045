from typing import Self

from django.db import models
from django.utils import timezone


class MailQuerySet(models.QuerySet["Mail"]):
    def due(self) -> Self:
        return self.filter(state=Mail.State.WAITING, next_try__lte=timezone.now())


class Mail(models.Model):
    """One message to one address."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        UNCONFIRMED = "unconfirmed", "Handed over, not confirmed"
        FAILED = "failed"

    conversation = models.ForeignKey("chat.Conversation", models.CASCADE, null=True, related_name="+")
    occasion = models.CharField(max_length=100)
    to = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    state = models.CharField(max_length=11, choices=State, default=State.WAITING)
    tries = models.PositiveSmallIntegerField(default=0)
    next_try = models.DateTimeField(default=timezone.now)
    error = models.CharField("last error", max_length=300, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = MailQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "outgoing mail"
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["occasion", "to"], name="one_mail_an_occasion")]
        indexes = [models.Index(fields=["state", "next_try"], name="mail_due")]

    def __str__(self) -> str:
        return self.subject


class AlertRecipient(models.Model):
    """Someone who is told of an urgent message. Only an administrator names them."""

    name = models.CharField(max_length=120)
    email = models.EmailField(
        "e-mail",
        unique=True,
        help_text="Gets a link, which opens for those who may read urgent conversations. "
        "Students are never told that anyone was alerted.",
    )

    class Meta:
        verbose_name = "person to alert"
        verbose_name_plural = "people to alert"
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
