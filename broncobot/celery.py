import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "broncobot.settings")

app = Celery("broncobot")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Celery's current app belongs to one thread; web requests and pooled tasks run on others.
app.set_default()
