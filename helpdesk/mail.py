"""The outbox. A mail is a row until it is sent, and is tried again only when it surely did not go."""

import smtplib
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from email.utils import make_msgid

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from .models import Mail

# Minutes before each further try: about two days in all.
PAUSES = (1, 2, 5, 15, 30, 60, 120, 240, 480, 720, 1440)


def is_set_up() -> bool:
    return bool(settings.EMAIL_URL)


def link(path: str) -> str:
    """Never from a request's Host header, which the visitor writes."""
    return (settings.BRONCOBOT_URL.rstrip("/") or f"http://localhost:{settings.PORT}") + path


def queue(
    occasion: str, conversation_id: int | None, addresses: Iterable[str], subject: str, body: str
) -> None:
    """An address gets one mail for an occasion, however often it is queued."""
    if is_set_up():
        fields = {"occasion": occasion, "subject": " ".join(subject.split()), "body": body}
        mails = [Mail(conversation_id=conversation_id, to=to.lower(), **fields) for to in addresses if to]
        Mail.objects.bulk_create(mails, ignore_conflicts=True)


def send(mail: Mail) -> None:
    server = get_connection()
    try:
        server.open()
    except OSError as error:  # smtplib's errors among them
        _try_later(mail, error)
    else:
        # Stored before the hand-over, so that neither a crash nor another worker sends it again.
        if Mail.objects.due().filter(pk=mail.pk).update(state=Mail.State.UNCONFIRMED):
            _hand_over(mail, server)
    finally:
        with suppress(OSError):
            server.close()


def _hand_over(mail: Mail, server: BaseEmailBackend) -> None:
    headers = {"Auto-Submitted": "auto-generated", "Message-ID": make_msgid(domain=_senders_domain())}
    try:
        EmailMessage(mail.subject, mail.body, to=[mail.to], connection=server, headers=headers).send()
    except smtplib.SMTPRecipientsRefused as error:
        _try_later(mail, error, hopeless=all(code >= 500 for code, _ in error.recipients.values()))
    except smtplib.SMTPResponseException as error:
        _try_later(mail, error)
    except ValueError as error:  # an address that cannot be written in a header
        _try_later(mail, error, hopeless=True)
    except OSError as error:  # the line broke, perhaps after the server took the mail
        _note(mail, Mail.State.UNCONFIRMED, error)
    else:
        _note(mail, Mail.State.SENT)


def _senders_domain() -> str:
    return settings.DEFAULT_FROM_EMAIL.rpartition("@")[2].rstrip(">")


def _try_later(mail: Mail, error: Exception, hopeless: bool = False) -> None:
    if hopeless or mail.tries >= len(PAUSES):
        _note(mail, Mail.State.FAILED, error)
    else:
        mail.next_try = timezone.now() + timedelta(minutes=PAUSES[mail.tries])
        _note(mail, Mail.State.WAITING, error)


def _note(mail: Mail, state: str, error: Exception | None = None) -> None:
    said = f"{type(error).__name__}: {error}"[:300] if error else ""
    # An update, so that the mail of a deleted conversation stays deleted.
    Mail.objects.filter(pk=mail.pk).update(
        state=state, tries=mail.tries + 1, next_try=mail.next_try, error=said
    )
