import secrets
import uuid
from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.safestring import SafeString

from chat.rendering import render
from corpus.language.detection import detect

if TYPE_CHECKING:
    from corpus.citing import Passage


class Status(models.TextChoices):
    ANSWERED = "answered"
    UNSURE = "unsure"
    NO_ANSWER = "no_answer", "No answer"
    CONVERSATIONAL = "conversational"
    OFF_TOPIC = "off_topic", "Off topic"
    URGENT = "urgent"
    ERROR = "error"
    RUNNING = "running"
    STOPPED = "stopped"


class Mode(models.TextChoices):
    QUOTED = "quoted"
    MODEL = "model", "Language model"
    CURATED = "curated"
    FIXED = "fixed", "Fixed reply"


class Fallback(models.TextChoices):
    """Why a student got a quoted answer although a language model is set up."""

    QUESTION_CAP = "question_cap", "The daily cap on questions was reached"
    DOLLAR_CAP = "dollar_cap", "The daily cap on dollars was reached"
    HISTORY_CAP = "history_cap", "The conversation passed the cap on its length"
    TIMEOUT = "timeout", "The provider timed out"
    OVERLOADED = "overloaded", "The provider was overloaded"
    KEY_REFUSED = "key_refused", "The provider refused the key"
    REJECTED = "rejected", "The provider rejected the request"
    NO_CREDIT = "no_credit", "The provider's account is out of credit"
    TOO_LONG = "too_long", "The question did not fit the model's context"
    UNREACHABLE = "unreachable", "The provider could not be reached"
    BROKE_OFF = "broke_off", "The reply broke off"
    DECLINED = "declined", "The model declined to answer"
    UNCONFIRMED = "unconfirmed", "No fact in the model's reply could be confirmed"


def new_token() -> str:
    return secrets.token_urlsafe(24)


class ConversationQuerySet(models.QuerySet["Conversation"]):
    def of(self, visitor: str) -> Self:
        """A visitor's conversations, the latest first."""
        return self.filter(visitor=visitor).order_by("-updated_at") if visitor else self.none()

    def open_to(self, visitor: str) -> Self:
        """Those that a token opens: the visitor's own, and those begun with no visitor key."""
        return self.filter(visitor__in=["", visitor])


class Conversation(models.Model):
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    visitor = models.CharField(max_length=32, blank=True, db_index=True, help_text="A hash of the key.")
    title = models.CharField(max_length=100, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = ConversationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title


class Answer(models.Model):
    id = models.BigAutoField(primary_key=True)
    public_id = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    conversation = models.ForeignKey(Conversation, models.CASCADE, null=True, related_name="answers")
    office = models.ForeignKey("campus.Office", models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=14, choices=Status, default=Status.RUNNING)
    mode = models.CharField(max_length=7, choices=Mode, default=Mode.QUOTED)
    fallback_reason = models.CharField(max_length=12, choices=Fallback, blank=True)
    stop_requested = models.BooleanField(default=False)
    alive_at = models.DateTimeField(db_default=Now(), help_text="When its process last showed that it runs.")
    urgent_reason = models.TextField(blank=True)

    total_ms = models.PositiveIntegerField(default=0)
    top_score = models.FloatField(null=True, blank=True)
    result_count = models.PositiveIntegerField(default=0)
    withheld_count = models.PositiveIntegerField(default=0)
    input_tokens = models.PositiveIntegerField(default=0, help_text="Cached tokens included.")
    output_tokens = models.PositiveIntegerField(default=0)
    cost = models.FloatField(default=0, help_text="US dollars.")
    model = models.CharField(max_length=200, blank=True)
    search_mode = models.CharField(max_length=30, blank=True)
    tools = ArrayField(models.TextField(), default=list, blank=True)
    cited_urls = ArrayField(models.TextField(), default=list, blank=True)
    entry = models.CharField(max_length=60, blank=True, db_default="", default="", help_text="Of the book.")
    trace_id = models.CharField(max_length=32, blank=True)

    question = models.TextField(help_text="Redacted.")
    query = models.TextField(blank=True, help_text="The question with what it needs of earlier ones.")
    understood = models.JSONField(default=dict, blank=True, help_text="How the question was read. Redacted.")
    text = models.TextField("answer", blank=True, help_text="Markdown; [1] cites the first source.")
    sources = models.JSONField(default=list, blank=True)
    links = models.JSONField(default=list, blank=True, help_text="The addresses that the text may link to.")
    withheld = models.JSONField(default=list, blank=True, help_text="Sentences the student did not see.")
    suggestions = models.JSONField(default=list, blank=True)
    steps = models.JSONField(default=list, blank=True)
    cards = models.JSONField(default=list, blank=True)

    # Every passage that the tools returned, cited or not. It is not stored.
    retrieved: Sequence["Passage"] = ()

    class Meta:
        indexes = [
            # A period's figures, without reading the wide rows.
            models.Index(
                fields=["created_at"],
                include=[
                    *("status", "mode", "search_mode", "total_ms", "top_score", "result_count"),
                    *("withheld_count", "input_tokens", "output_tokens", "cost"),
                ],
                name="answer_figures",
            ),
            # The log filtered by status, and answers left running by a dead process.
            models.Index(fields=["status", "created_at"], name="answer_status"),
        ]

    def __str__(self) -> str:
        return self.question[:80]

    @property
    def language(self) -> str:
        """An urgent or unfinished answer has no understood question."""
        return self.understood.get("language", "en") if self.understood else detect(self.question)

    @property
    def html(self) -> SafeString:
        return render(self.text, self.sources, self.links)


class Feedback(models.Model):
    answer = models.OneToOneField(Answer, models.CASCADE, primary_key=True, related_name="feedback")
    helpful = models.BooleanField()
    voter = models.CharField(max_length=32, blank=True, help_text="A keyed hash of who voted, and on what.")
    comment = models.TextField(blank=True, help_text="Redacted.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        verbose_name_plural = "feedback"

    def __str__(self) -> str:
        return "Helpful" if self.helpful else "Not helpful"
