from importlib import import_module

from django.apps import AppConfig


class BroncoBotConfig(AppConfig):
    name = "broncobot"
    verbose_name = "BroncoBot"

    def ready(self) -> None:
        import_module("broncobot.celery")
