import asyncio
from typing import Any

from django.core.management.base import BaseCommand


class Command(BaseCommand):
    help = "Serve the read-only tools to an MCP client on standard input and output."

    def handle(self, *args: Any, **options: Any) -> None:
        from chat.mcp.server import serve_stdio  # slow to import

        asyncio.run(serve_stdio())
