from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from chat import handoffs, limits
from chat.serializers import HandoffRequestSerializer, HandoffSerializer
from chat.workers import work

from .base import REFUSALS, VISITOR, AsyncAPIView, valid


class HandoffView(AsyncAPIView):
    @extend_schema(
        operation_id="handoff",
        parameters=[VISITOR],
        request=HandoffRequestSerializer,
        responses={201: HandoffSerializer, **REFUSALS},
    )
    async def post(self, request: Request) -> Response:
        """Send a question to an office, with the conversation so far. Ask the student's agreement first."""
        body = {name: value for name, value in valid(HandoffRequestSerializer, request.data).items() if value}

        def send() -> dict[str, Any]:
            limits.count("conversations", self.client)
            return HandoffSerializer(handoffs.send(self.client, **body)).data

        return Response(await work(send), 201)
