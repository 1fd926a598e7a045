import asyncio
import logging
from collections.abc import AsyncIterator

import orjson
from django.http import HttpResponseBase, StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from chat import answering
from chat.answering.events import Events
from chat.limits import RefusedError
from chat.safety import contacts
from chat.serializers import AnswerSerializer, MessageSerializer

from .base import REFUSALS, VISITOR, AsyncAPIView, valid

logger = logging.getLogger(__name__)

EVENT_STREAM = "text/event-stream"
KEEP_ALIVE_SECONDS = 15


class EventStreamRenderer(JSONRenderer):
    """Lets a client ask for events. A refusal comes before the first of them, as JSON."""

    media_type = EVENT_STREAM
    format = "events"


class ChatView(AsyncAPIView):
    renderer_classes = [JSONRenderer, EventStreamRenderer]

    @extend_schema(
        operation_id="chat",
        request=MessageSerializer,
        parameters=[VISITOR],
        responses={(200, "application/json"): AnswerSerializer, (200, EVENT_STREAM): str}
        | {(status, "application/json"): error for status, error in REFUSALS.items()},
    )
    async def post(self, request: Request) -> HttpResponseBase:
        """Answer a message. With `Accept: text/event-stream` the answer comes as events."""
        body = valid(MessageSerializer, request.data)
        events, finished = await answering.receive(
            body["message"], body.get("conversation") or "", self.client
        )
        if request.accepted_renderer.media_type == EVENT_STREAM:
            headers = {"X-Accel-Buffering": "no"}  # for nginx
            return StreamingHttpResponse(_encoded(events), content_type=EVENT_STREAM, headers=headers)
        await asyncio.shield(asyncio.wrap_future(finished))
        return Response(events.latest["answer"])

    def handle_exception(self, exc: Exception) -> Response:
        """Whatever stopped it, the message may have been a call for help."""
        try:
            response = super().handle_exception(exc)
        except Exception:
            logger.exception("A message could not be taken")
            response = super().handle_exception(RefusedError("Something went wrong on my side.", 500))
        reason = response.data["detail"]
        response.data |= {"reason": reason, "detail": f"{reason} {contacts.every_number(linked=False)}"}
        response.content_type = "application/json"
        return response


async def _encoded(events: Events) -> AsyncIterator[bytes]:
    async for event in events.read(KEEP_ALIVE_SECONDS):
        yield b"event: %s\ndata: %s\n\n" % (event[0].encode(), orjson.dumps(event[1])) if event else b":\n\n"
