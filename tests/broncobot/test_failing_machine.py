"""A command that cannot go on says why in one line."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import psycopg
import pytest

from broncobot.postgres import EmbeddedPostgres
from tests.running import MANAGE, Installation, wait_until


def test_postgresql_killed_during_ingest(install, tmp_path):
    installation = install()
    for number in range(600):
        (tmp_path / f"{number}.md").write_text(f"# Locker {number}\n\nIt is free.")

    def has_begun():
        conninfo = EmbeddedPostgres(installation.home).conninfo
        with suppress(psycopg.OperationalError), psycopg.connect(conninfo, autocommit=True) as connection:
            while not connection.execute("SELECT 1 FROM corpus_document WHERE origin = 'corpus'").fetchone():
                assert ingest.poll() is None
            return True
        return False

    ingest = installation.start("ingest", tmp_path, stderr=subprocess.PIPE)
    wait_until(has_begun)
    os.killpg(int((installation.home / "postgres/postmaster.pid").read_text().split()[0]), signal.SIGKILL)
    [line] = ingest.communicate()[1].splitlines()
    assert (ingest.returncode, line.startswith("The database failed")) == (1, True)


@pytest.mark.parametrize("size", ["4k", "4m"])
def test_starting_on_a_full_disk(tmp_path, size):
    on_a_small_disk = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    mount = f'mount -t tmpfs -o size={size} none "$0"'
    if subprocess.run([*on_a_small_disk, mount, tmp_path]).returncode:
        pytest.skip("needs user namespaces, to mount a small disk")
    start = f'{mount} && echo used > "$0/file" && exec "$1" "$2" serve --port 0'
    done = subprocess.run(
        [*on_a_small_disk, start, tmp_path, sys.executable, MANAGE],
        env=Installation(tmp_path / "home").environment,
        capture_output=True,
        text=True,
        timeout=180,
    )
    [line] = done.stderr.splitlines()
    assert (done.returncode, "is full" in line) == (1, True)
