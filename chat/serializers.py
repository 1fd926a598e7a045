"""The shapes of the HTTP API. Views build replies with the functions; the classes give the schema."""

from typing import Any

from rest_framework import serializers as s

from corpus.search import Confidence
from helpdesk.models import Handoff, StaffReply
from helpdesk.staff import staff_of

from .models import Answer, Conversation, Mode, Status

SCOPE = "Who speaks, for whom and for when."


class ErrorSerializer(s.Serializer):
    detail = s.CharField(help_text="From /api/chat, it ends with the emergency numbers.")
    reason = s.CharField(required=False, help_text="From /api/chat: the detail without those numbers.")
    errors = s.DictField(required=False, help_text="What is wrong, by field.")  # type: ignore[assignment]


class SearchQuerySerializer(s.Serializer):
    q = s.CharField(max_length=2000)
    limit = s.IntegerField(min_value=1, max_value=50, default=8)
    rerank = s.BooleanField(default=True)


class HitSerializer(s.Serializer):
    url = s.CharField()
    title = s.CharField()
    section = s.CharField(allow_blank=True)
    text = s.CharField()
    scope = s.CharField(allow_blank=True, help_text=SCOPE)
    score = s.FloatField()
    confidence = s.ChoiceField([level.value for level in Confidence])
    checked_at = s.DateTimeField()


class SearchResultsSerializer(s.Serializer):
    mode = s.CharField()
    results = HitSerializer(many=True)


class MessageField(s.CharField):
    """Any string. Its length is judged after its urgency."""

    def run_validation(self, data: Any = s.empty) -> Any:
        if data is s.empty:
            self.fail("required")
        if not isinstance(data, str):
            self.fail("invalid")
        return data


class MessageSerializer(s.Serializer):
    message = MessageField(max_length=2000, min_length=1)
    conversation = s.CharField(required=False, allow_blank=True, allow_null=True, max_length=100)


class SourceSerializer(s.Serializer):
    url = s.CharField(allow_blank=True)
    link = s.CharField(allow_blank=True, help_text="The URL, opened at the quote.")
    title = s.CharField()
    section = s.CharField(allow_blank=True)
    scope = s.CharField(allow_blank=True, required=False, help_text=SCOPE)
    quote = s.CharField()
    passage = s.CharField()
    checked_at = s.DateTimeField(allow_null=True)
    origin = s.CharField()


class StepSerializer(s.Serializer):
    kind = s.ChoiceField(["tool", "model"])
    tool = s.CharField()
    query = s.CharField(allow_blank=True)
    mode = s.CharField(allow_blank=True)
    results = s.IntegerField()
    top_score = s.FloatField(allow_null=True)
    confidence = s.CharField(allow_blank=True)
    sources = s.ListField(child=s.DictField())
    ms = s.IntegerField()


class AnswerSerializer(s.Serializer):
    id = s.UUIDField()
    conversation = s.CharField()
    question = s.CharField()
    status = s.ChoiceField(Status.values)
    mode = s.ChoiceField(Mode.values)
    fallback = s.BooleanField(help_text="Quoted because the language model could not be used.")
    answer = s.CharField(allow_blank=True, help_text="Markdown.")
    html = s.CharField(allow_blank=True)
    sources = SourceSerializer(many=True)
    suggestions = s.ListField(child=s.CharField())
    steps = StepSerializer(many=True)
    cards = s.ListField(child=s.DictField())
    created_at = s.DateTimeField()
    helpful = s.BooleanField(required=False, allow_null=True, help_text="The vote, on a fetched answer.")


def answer_json(answer: Answer) -> dict[str, Any]:
    return {
        "id": str(answer.public_id),
        "conversation": answer.conversation.token if answer.conversation else "",
        "question": answer.question,
        "status": answer.status,
        "mode": answer.mode,
        "fallback": bool(answer.fallback_reason),
        "answer": answer.text,
        "html": str(answer.html),
        "sources": answer.sources,
        "suggestions": answer.suggestions,
        "steps": answer.steps,
        "cards": answer.cards,
        "created_at": answer.created_at.isoformat(),
    }


class ConversationSerializer(s.ModelSerializer):
    class Meta:
        model = Conversation
        fields = ["token", "title", "updated_at"]
        read_only_fields = ["updated_at"]
        extra_kwargs = {"title": {"required": True, "allow_blank": False}}


class ConversationListSerializer(s.Serializer):
    conversations = ConversationSerializer(many=True)


class HandoffRequestSerializer(s.Serializer):
    conversation = s.CharField(max_length=100)
    message = s.CharField(max_length=2000)
    office = s.CharField(
        required=False, allow_blank=True, allow_null=True, max_length=40, help_text="Its id or its kind."
    )
    email = s.EmailField(required=False, allow_blank=True, allow_null=True, max_length=254)


class StaffReplySerializer(s.ModelSerializer):
    class Meta:
        model = StaffReply
        fields = ["signed", "text", "created_at"]


class HandoffSerializer(s.ModelSerializer):
    id = s.UUIDField(source="public_id")
    office_name = s.CharField(source="office.name", allow_null=True)
    staffed = s.SerializerMethodField(
        help_text="Whether anyone belongs to the office. If not, promise no reply."
    )
    replies = StaffReplySerializer(many=True)

    class Meta:
        model = Handoff
        fields = ["id", "office", "office_name", "staffed", "message", "state", "created_at", "replies"]

    def get_staffed(self, handoff: Handoff) -> bool:
        return staff_of(handoff.office).exists()


class SentSerializer(HandoffSerializer):
    emergency = s.CharField(allow_blank=True, help_text="The emergency numbers, to show if it is not empty.")

    class Meta(HandoffSerializer.Meta):
        fields = [*HandoffSerializer.Meta.fields, "emergency"]


class TranscriptSerializer(ConversationSerializer):
    answers = AnswerSerializer(many=True)
    handoffs = HandoffSerializer(many=True)

    class Meta(ConversationSerializer.Meta):
        fields = [*ConversationSerializer.Meta.fields, "answers", "handoffs"]


class FeedbackSerializer(s.Serializer):
    answer = s.UUIDField()
    helpful = s.BooleanField()
    comment = s.CharField(required=False, allow_blank=True, allow_null=True, max_length=2000)
