from celery import shared_task

from corpus.locks import if_free, is_held

from . import mail
from .models import Mail

SENDING = "send mail"
BATCH = 20


def tick() -> None:
    if mail.is_set_up() and Mail.objects.due().exists() and not is_held(SENDING):
        send_mail.delay()


def pending() -> int:
    return Mail.objects.due().count() if mail.is_set_up() else 0


@shared_task
def send_mail() -> None:
    with if_free(SENDING) as ours:
        if ours:
            for due in Mail.objects.due().order_by("next_try")[:BATCH]:
                mail.send(due)
