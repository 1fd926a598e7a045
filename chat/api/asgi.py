"""Serves the API without the middleware that only pages need.

Django's own handler keeps a thread for each open request so that synchronous middleware can run on it. The
API uses no session, login or static file, so hundreds of streams need no such thread.
"""

from collections.abc import Awaitable, Callable
from typing import Any

from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.exception import convert_exception_to_response
from django.http import HttpRequest
from django.middleware.security import SecurityMiddleware

from chat.urls import urlpatterns

Application = Callable[[Any, Any, Any], Awaitable[None]]

ROUTES = {tuple(str(route.pattern).split("/")[:2]) for route in urlpatterns}


class ApiHandler(ASGIHandler):
    def load_middleware(self, is_async: bool = True) -> None:
        self._view_middleware: list[Any] = []
        self._template_response_middleware: list[Any] = []
        self._exception_middleware: list[Any] = []
        view: Any = self._get_response_async  # type: ignore[attr-defined]
        security = SecurityMiddleware(view)

        async def secured(request: HttpRequest) -> Any:
            request.get_host()  # refuses a host that is not allowed
            return security.process_response(
                request, security.process_request(request) or await view(request)
            )

        self._middleware_chain = convert_exception_to_response(secured)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await self.handle(scope, receive, send)


def with_api(site: Application) -> Application:
    api = ApiHandler()

    async def application(scope: Any, receive: Any, send: Any) -> None:
        is_api = scope["type"] == "http" and tuple(scope["path"].split("/")[1:3]) in ROUTES
        await (api if is_api else site)(scope, receive, send)

    return application
