import os
import threading

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "broncobot.settings")

site = get_asgi_application()

from chat import routing  # noqa: E402 (needs the apps loaded)
from chat.mcp.http import with_mcp  # noqa: E402
from corpus.search import warm_up  # noqa: E402

application = with_mcp(site)

threading.Thread(target=warm_up, daemon=True).start()
threading.Thread(target=routing.warm, daemon=True).start()
