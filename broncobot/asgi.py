import os
import threading

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "broncobot.settings")

application = get_asgi_application()

from corpus.search import warm_up  # noqa: E402 (needs the apps loaded)

threading.Thread(target=warm_up, daemon=True).start()
