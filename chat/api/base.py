"""What the API's views share: running on the event loop, and one shape for errors."""

import logging
from typing import Any

import orjson
from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponseBase
from drf_spectacular.utils import OpenApiParameter
from rest_framework.exceptions import ParseError, ValidationError
from rest_framework.parsers import BaseParser
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from chat.clients import VISITOR_HEADER, Client
from chat.limits import OVERLOAD_SECONDS, RefusedError
from chat.serializers import ErrorSerializer
from chat.tools import BadArgumentsError

logger = logging.getLogger(__name__)

MAX_BODY_BYTES = 64 * 1024
REFUSALS = dict.fromkeys((400, 404, 413, 415, 429, 503), ErrorSerializer)
VISITOR = OpenApiParameter(
    VISITOR_HEADER,
    location="header",
    description="20 to 100 random letters, digits, - or _ that identify a browser, in place of the cookie.",
)


class SmallJSONParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: Any, media_type: Any = None, parser_context: Any = None) -> Any:
        body = stream.read(MAX_BODY_BYTES + 1)
        if len(body) > MAX_BODY_BYTES:
            raise RequestDataTooBig
        try:
            return orjson.loads(body)
        except orjson.JSONDecodeError as error:
            raise ParseError(f"The body is not valid JSON: {error}") from None


class AsyncAPIView(APIView):
    """DRF's view with coroutines for handlers. They pass whatever blocks to `chat.workers`."""

    parser_classes = [SmallJSONParser]
    metadata_class = None

    async def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:  # type: ignore[override]
        self.client = Client.of(request)
        self.request = self.initialize_request(request, *args, **kwargs)
        self.headers = self.default_response_headers | {"Cache-Control": "no-store"}
        try:
            self.initial(self.request, *args, **kwargs)
            method = str(request.method).lower()
            if method == "options" or method.upper() not in self.allowed_methods:
                self.http_method_not_allowed(self.request)
            response = await getattr(self, method)(self.request, *args, **kwargs)
        except Exception as error:
            response = self.handle_exception(error)
        return self.finalize_response(self.request, response, *args, **kwargs)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, OperationalError | InterfaceError | InternalError):
            logger.warning("The database is unavailable: %s", type(exc).__name__)
            exc = RefusedError("I'm unavailable for a moment. Please try again.", 503, OVERLOAD_SECONDS)
        if isinstance(exc, RequestDataTooBig):
            exc = RefusedError(f"The request is too long: the limit is {MAX_BODY_BYTES:,} bytes.", 413)
        if isinstance(exc, RefusedError):
            return Response({"detail": exc.message}, exc.status, headers=exc.headers)
        if isinstance(exc, BadArgumentsError):
            return Response({"detail": str(exc), "errors": exc.fields}, 400)
        return super().handle_exception(exc)


def valid(serializer: type[Serializer], data: Any) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise ParseError("The body must be a JSON object.")
    try:
        return serializer().run_validation(data)
    except ValidationError as error:
        assert isinstance(error.detail, dict)
        raise BadArgumentsError(
            {str(name): " ".join(map(str, said)) for name, said in error.detail.items()}
        ) from None
