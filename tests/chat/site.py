import asyncio
import socket
import threading

import uvicorn
from django.core.asgi import get_asgi_application

from chat.api.asgi import with_api
from tests.running import Server, wait_until


class Site(Server):
    """The web server on a thread, so that a test can change its settings and cut its connections."""

    def __init__(self):
        listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        application = with_api(get_asgi_application())
        self.server = uvicorn.Server(uvicorn.Config(application, lifespan="off", log_config=None))
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(
            target=self.loop.run_until_complete, args=[self.server.serve([listener])]
        )
        self.thread.start()
        wait_until(lambda: self.server.started)

    def cut_connections(self):
        for connection in list(self.server.server_state.connections):
            self.loop.call_soon_threadsafe(connection.transport.abort)

    def stop(self):
        self.server.should_exit = self.server.force_exit = True
        self.thread.join()
