import gc
import os
import sys
import threading
from collections.abc import Callable

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "broncobot.settings")
gc.set_threshold(30_000)  # at Python's default of 700, collections slow the start
# A thread that comes back from a query waits this long for each busy one. Python's default is 5 ms.
sys.setswitchinterval(0.001)

site = get_asgi_application()

from chat import answering, routing  # noqa: E402 (needs the apps loaded)
from chat.api.asgi import with_api  # noqa: E402
from chat.mcp.http import with_mcp  # noqa: E402
from corpus.search import warm_up  # noqa: E402

from . import memory  # noqa: E402

application = with_mcp(with_api(site))
gc.freeze()  # or each full collection would walk every imported module while a student waits


def _warm(load: Callable[[], None]) -> None:
    load()
    memory.trim()


for load in (warm_up, answering.warm, routing.warm):
    threading.Thread(target=_warm, args=[load], daemon=True).start()
