import logging

from celery import shared_task

from .hooks import app_hooks
from .models import Heartbeat

logger = logging.getLogger(__name__)


@shared_task
def tick() -> None:
    """Let each app queue the work that is due."""
    Heartbeat.record("worker")
    for app, queue_due_work in app_hooks("tasks", "tick").items():
        try:
            queue_due_work()
        except Exception:
            logger.exception("The tick of %s failed", app)
