from typing import Any

from django.http import HttpRequest, HttpResponse
from whitenoise.middleware import WhiteNoiseMiddleware


class StaticFilesMiddleware(WhiteNoiseMiddleware):
    """Sends each file whole. WhiteNoise's own stream is synchronous, which Django warns of under ASGI."""

    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponse:
        found = static_file.get_response(request.method, request.META)
        response = HttpResponse(found.file or b"", status=found.status)  # reads and closes it
        del response["Content-Type"]  # a 304 has none
        for name, value in found.headers:
            response[name] = value
        return response
