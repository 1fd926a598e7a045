"""Stored conversations, answers and votes."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from chat import conversations, limits
from chat.limits import RefusedError
from chat.models import Answer, Conversation, Status
from chat.serializers import (
    AnswerSerializer,
    ConversationListSerializer,
    ConversationSerializer,
    FeedbackSerializer,
    HandoffSerializer,
    TranscriptSerializer,
    answer_json,
)
from chat.workers import quick

from .base import REFUSALS, VISITOR, AsyncAPIView, valid

MOST_LISTED = 100


def _documented(
    operation: str, response: Any, status: int = 200, request: Any = None
) -> Callable[[Any], Any]:
    responses = {status: response, **REFUSALS, 403: REFUSALS[404]}
    return extend_schema(operation_id=operation, parameters=[VISITOR], request=request, responses=responses)


def _with_vote(answer: Answer) -> dict[str, Any]:
    return answer_json(answer) | {"helpful": answer.feedback.helpful if hasattr(answer, "feedback") else None}


class StoredView(AsyncAPIView):
    limit = "conversations"

    async def respond(self, action: Callable[[], Any], status: int = 200) -> Response:
        def counted() -> Any:
            limits.count(self.limit, self.client)
            return action()

        body = await quick(counted)
        return Response(None if status == 204 else body, status)

    def conversation(self, token: str) -> Conversation:
        if found := Conversation.objects.open_to(self.client.visitor).filter(token=token).first():
            return found
        raise RefusedError("There is no such conversation.", 404)

    def answer(self, answer_id: UUID) -> QuerySet[Answer]:
        own = Conversation.objects.open_to(self.client.visitor)
        found = Answer.objects.filter(public_id=answer_id, conversation__in=own)
        if not found.exists():
            raise RefusedError("There is no such answer.", 404)
        return found


class ConversationListView(StoredView):
    @_documented("list_conversations", ConversationListSerializer)
    async def get(self, request: Request) -> Response:
        """The visitor's conversations, the latest first."""
        own = Conversation.objects.of(self.client.visitor)[:MOST_LISTED]
        return await self.respond(lambda: ConversationListSerializer({"conversations": own}).data)


class ConversationView(StoredView):
    @_documented("get_conversation", TranscriptSerializer)
    async def get(self, request: Request, token: str) -> Response:
        """A conversation with its answers, oldest first. The last may still be `running`."""

        def transcript() -> dict[str, Any]:
            conversation = self.conversation(token)
            conversations.close_abandoned(conversation.answers.all())
            answers = conversation.answers.select_related("feedback").order_by("created_at")
            return {
                **ConversationSerializer(conversation).data,
                "answers": [*map(_with_vote, answers)],
                "handoffs": HandoffSerializer(conversation.handoffs.order_by("pk"), many=True).data,
            }

        return await self.respond(transcript)

    @_documented("rename_conversation", ConversationSerializer, request=ConversationSerializer)
    async def patch(self, request: Request, token: str) -> Response:
        """Rename a conversation."""
        title = valid(ConversationSerializer, request.data)["title"]

        def rename() -> dict[str, Any]:
            conversation = self.conversation(token)
            conversations.rename(conversation, title)
            return ConversationSerializer(conversation).data

        return await self.respond(rename)

    @_documented("delete_conversation", None, 204)
    async def delete(self, request: Request, token: str) -> Response:
        """Delete a conversation with its answers and votes."""
        return await self.respond(lambda: self.conversation(token).delete(), 204)


class AnswerView(StoredView):
    @_documented("get_answer", AnswerSerializer)
    async def get(self, request: Request, id: UUID) -> Response:
        """One answer. After a dropped connection, ask until it is no longer `running`."""

        def fetch() -> dict[str, Any]:
            conversations.close_abandoned(found := self.answer(id))
            return _with_vote(found.get())

        return await self.respond(fetch)


class StopView(StoredView):
    @_documented("stop_answer", None, 204)
    async def post(self, request: Request, id: UUID) -> Response:
        """Stop a running answer, on whichever server it runs. Its checked sentences are kept."""
        return await self.respond(
            lambda: self.answer(id).filter(status=Status.RUNNING).update(stop_requested=True), 204
        )


class FeedbackView(StoredView):
    limit = "feedback"

    @_documented("feedback", FeedbackSerializer, request=FeedbackSerializer)
    async def post(self, request: Request) -> Response:
        """Vote on an answer. A second vote replaces the first."""
        body = valid(FeedbackSerializer, request.data)

        def vote() -> dict[str, Any]:
            feedback = conversations.vote(
                body["answer"], self.client, body["helpful"], body.get("comment") or ""
            )
            return {"answer": body["answer"], "helpful": feedback.helpful, "comment": feedback.comment}

        return await self.respond(vote)
