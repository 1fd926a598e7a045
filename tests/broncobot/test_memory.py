from celery.worker import state

from broncobot import memory
from broncobot.tasks import tick
from corpus.tasks import embed


def test_a_worker_starts_afresh_only_when_it_has_grown_and_has_nothing_to_do(monkeypatch):
    restarts, pending = [], [0]
    monkeypatch.setattr(memory.os, "execv", lambda *command: restarts.append(command))
    monkeypatch.setattr(memory, "app_hooks", lambda *names: {"corpus": lambda: pending[0]})
    monkeypatch.setattr(memory, "SHORTEST_LIFE_SECONDS", 0)
    worker = memory.Restarter()
    worker.before_task(tick)
    held = b"x" * (memory.MOST_GROWTH_BYTES * 3 // 2)

    worker.before_task(embed)
    with monkeypatch.context() as during_a_crawl:
        during_a_crawl.setattr(state, "reserved_requests", {"the tick", "the crawl"})
        worker.before_task(tick)
    pending[0] = 1
    worker.before_task(tick)
    assert not restarts

    pending[0] = 0
    worker.before_task(tick)
    assert held and len(restarts) == 1
