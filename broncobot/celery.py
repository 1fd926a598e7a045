import logging
import os
import warnings
from typing import Any

from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "broncobot.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # the command that starts a service has run ours
# A notice from pgmq to kombu, which an operator can do nothing about.
warnings.filterwarnings("ignore", r"list_queues\(\) now returns")

app = Celery("broncobot")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Celery's current app belongs to one thread; web requests and pooled tasks run on others.
app.set_default()


@signals.setup_logging.connect
def keep_our_logging(**kwargs: Any) -> None:
    """With a receiver here, Celery adds no handlers of its own."""
    logging.captureWarnings(True)
