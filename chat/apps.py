from django.apps import AppConfig
from django.core import checks


class ChatConfig(AppConfig):
    name = "chat"

    def ready(self) -> None:
        from .checks import check_settings

        checks.register(check_settings, "settings")
