import gc
import os
from importlib import import_module

from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "broncobot.settings")

site = get_asgi_application()

from chat.api.asgi import with_api  # noqa: E402 (needs the apps loaded)
from chat.mcp.http import with_mcp  # noqa: E402

application = with_mcp(with_api(site))
import_module(settings.ROOT_URLCONF)  # or the first request would
gc.freeze()  # or each full collection would walk every imported module while a student waits
