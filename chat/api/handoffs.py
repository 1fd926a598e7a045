from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from chat import handoffs
from chat.serializers import HandoffRequestSerializer, HandoffSerializer, SentSerializer
from chat.workers import quick

from .base import REFUSALS, VISITOR, AsyncAPIView, valid


class HandoffView(AsyncAPIView):
    @extend_schema(
        operation_id="handoff",
        parameters=[VISITOR],
        request=HandoffRequestSerializer,
        responses={201: SentSerializer, **REFUSALS},
    )
    async def post(self, request: Request) -> Response:
        """Send a question to an office, with the conversation so far. Ask the student's agreement first."""
        body = {name: value for name, value in valid(HandoffRequestSerializer, request.data).items() if value}
        handoff, emergency = await handoffs.send(self.client, **body)
        shown = await quick(lambda: HandoffSerializer(handoff).data)
        return Response({**shown, "emergency": emergency}, 201)
