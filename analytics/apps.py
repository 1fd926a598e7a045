from django.apps import AppConfig
from django.core import checks

from . import langfuse, tracing


class AnalyticsConfig(AppConfig):
    name = "analytics"

    def ready(self) -> None:
        checks.register(langfuse.check_keys, "settings")
        tracing.start_exporting()
