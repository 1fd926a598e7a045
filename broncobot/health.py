from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.models import Chunk, Document

from .hooks import app_hooks


class HealthSerializer(serializers.Serializer):
    status = serializers.CharField()
    documents = serializers.IntegerField()
    chunks = serializers.IntegerField()
    pending = serializers.IntegerField(help_text="0 once loading, embedding and extraction are done.")


@extend_schema(responses=HealthSerializer)
@api_view(["GET"])
def health(request: Request) -> Response:
    return Response(
        {
            "status": "ok",
            "documents": Document.objects.live().count(),
            "chunks": Chunk.objects.live().count(),
            "pending": sum(count() for count in app_hooks("tasks", "pending").values()),
        }
    )
