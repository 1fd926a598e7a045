"""A process shows that its answers are still running, and how far they are. One left silent is abandoned."""

import threading
import time
from contextlib import suppress

from django.db import Error, connection
from django.db.models.functions import Now

from chat.conversations import ABANDONED_AFTER
from chat.models import Answer, Status

from .turn import Reply, Turn

BEAT_SECONDS = 1
MOST_TEXTS_A_BEAT = 20

_saved: dict[Turn, Reply] = {}
"""What the database holds of each running answer, the longest unsaved first."""
_beating = False
_changing = threading.Lock()


def keep_alive(turn: Turn) -> None:
    global _beating
    with _changing:
        _saved[turn] = turn.shown
        if not _beating:
            _beating = True
            # Its own thread, so that a busy server is not taken for a dead one.
            threading.Thread(target=_beat, name="heartbeat", daemon=True).start()


def let_go(turn: Turn) -> None:
    with _changing:
        del _saved[turn]


def _beat() -> None:
    while True:
        time.sleep(BEAT_SECONDS)
        with _changing:
            saved = dict(_saved)
        with suppress(Error):
            _save(saved)
        connection.close()


def _save(saved: dict[Turn, Reply]) -> None:
    running = Answer.objects.filter(status=Status.RUNNING)
    due = running.filter(alive_at__lt=Now() - ABANDONED_AFTER / 4)
    due.filter(pk__in=[turn.answer.pk for turn in saved]).update(alive_at=Now())
    for turn in [turn for turn, reply in saved.items() if turn.shown is not reply][:MOST_TEXTS_A_BEAT]:
        shown = turn.shown
        running.filter(pk=turn.answer.pk).update(text=shown.text, sources=shown.sources, links=shown.links)
        with _changing:
            if _saved.pop(turn, None):
                _saved[turn] = shown
