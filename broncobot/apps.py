from importlib import import_module
from typing import Any

from django.apps import AppConfig, apps
from django.core.signals import request_started
from django.db.models.signals import post_migrate, post_save, pre_delete


def forget_content_types(**kwargs: Any) -> None:
    """Django keeps their ids for the life of a process, and a restore can change them."""
    apps.get_model("contenttypes", "ContentType").objects.clear_cache()


class BroncoBotConfig(AppConfig):
    name = "broncobot"
    verbose_name = "BroncoBot"

    def ready(self) -> None:
        from .bootstrap import follow_profile
        from .editors import update_editors
        from .leavers import keep_changes

        post_migrate.connect(update_editors)
        post_save.connect(follow_profile, "campus.Profile")
        pre_delete.connect(keep_changes, "auth.User")
        import_module("broncobot.celery")
        import_module("broncobot.checks")
        request_started.connect(forget_content_types)
