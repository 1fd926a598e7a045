"""How long /analytics takes to open with many stored answers.

The first run fills an empty home, which takes some minutes and 1.5 GB. Later runs use it as it is.

BRONCOBOT_HOME=FOLDER python -m benchmarks.dashboard [ANSWERS]
"""

import statistics
import sys
import time

from django.db import connection
from django.test import Client

from .running import running_database

DAYS = 180
GAPS = 5000
READER = "dashboard benchmark"
ANSWERS = """
    INSERT INTO chat_answer (
        public_id, created_at, status, mode, fallback_reason, stop_requested, total_ms, top_score,
        result_count, withheld_count, input_tokens, output_tokens, cost, model, search_mode, tools,
        cited_urls, trace_id, question, query, text, sources, links, withheld, suggestions, steps, cards)
    SELECT gen_random_uuid(), now() - make_interval(secs => (1 - n::float / %(count)s) * %(days)s * 86400),
        (ARRAY['answered', 'unsure', 'no_answer', 'conversational', 'off_topic'])
            [1 + floor(random() ^ 3 * 5)],
        (ARRAY['quoted', 'model'])[1 + mod(n, 2)], '', false, 150 + random() ^ 4 * 6000, random(), 8,
        (random() < 0.02)::int, mod(n, 2) * 4000, mod(n, 2) * 150, mod(n, 2) * 0.0095, '', 'hybrid+rerank',
        ARRAY[(ARRAY['search_corpus', 'academic_dates', 'find_person'])[1 + floor(random() ^ 3 * 3)]],
        ARRAY['https://www.example.edu/office/page-' || floor(random() ^ 3 * 8000)], '',
        'How much is ' || (ARRAY['parking', 'tuition', 'housing', 'printing'])[1 + mod(n, 4)]
            || ' for group' || mod(n, 20000) || '?',
        '', repeat('It costs $231 a semester, and you can pay online. ', 5),
        jsonb_build_array(jsonb_build_object('passage', repeat(md5(n::text), 25))),
        '[]', '[]', '[]', '[]', '[]'
    FROM generate_series(1, %(count)s) n"""
OTHERS = [
    """INSERT INTO chat_feedback (answer_id, helpful, comment, created_at)
       SELECT id, random() < 0.8, '', created_at FROM chat_answer WHERE random() < 0.1""",
    """INSERT INTO analytics_livescore (answer_id, faithfulness, relevancy, created_at, sent)
       SELECT id, 1 - random() / 5, 1 - random() / 2, created_at, true FROM chat_answer
       WHERE random() < 0.03""",
    f"""INSERT INTO analytics_gap (id, state, due, answer, sources)
        SELECT n, 'open', false, '', '[]' FROM generate_series(1, {GAPS}) n""",
    f"""INSERT INTO analytics_miss (answer_id, gap_id, question, asked_at)
        SELECT id, 1 + floor(random() ^ 2 * {GAPS}), question, created_at FROM chat_answer
        WHERE status IN ('unsure', 'no_answer')""",
    "VACUUM ANALYZE",
]
PAGES = [
    *("/analytics?days=1", "/analytics", "/analytics?days=365", "/analytics.csv?days=365", "/analytics/log"),
    *("/analytics/log?q=group77", "/analytics/log?q=parking", "/analytics/log?q=parking+tuition"),
    *("/analytics/log?vote=down", "/analytics/gaps"),
]


def fill(count: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(ANSWERS, {"count": count, "days": DAYS})
        for statement in OTHERS:
            cursor.execute(statement)


def seconds_to_open(client: Client, path: str) -> float:
    started = time.perf_counter()
    if (status := client.get(path).status_code) != 200:
        sys.exit(f"{path} gave {status}")
    return time.perf_counter() - started


def main(count: int) -> None:
    from django.contrib.auth.models import User

    from analytics.tasks import summarise_days
    from chat.models import Answer

    if not User.objects.filter(username=READER).exists():
        if Answer.objects.exists():
            sys.exit("This home has answers of its own. Set BRONCOBOT_HOME to an empty folder.")
        fill(count)
    client = Client(SERVER_NAME="localhost")
    reader, _ = User.objects.get_or_create(username=READER, is_staff=True)
    client.force_login(reader, "django.contrib.auth.backends.ModelBackend")
    started = time.perf_counter()
    summarise_days()
    print(f"{Answer.objects.count():,} answers, brought up to date in {time.perf_counter() - started:.1f} s")
    for path in PAGES:
        times = [seconds_to_open(client, path) * 1000 for _ in range(5)]
        print(f"{path:34} median {statistics.median(times):5.0f} ms, slowest {max(times):5.0f} ms")


if __name__ == "__main__":
    with running_database():
        main(int(sys.argv[1]) if sys.argv[1:] else 500_000)
