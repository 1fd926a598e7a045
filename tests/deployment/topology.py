"""What docker-compose.yml describes, as processes on loopback, with two web servers and two workers."""

import os
import shutil
import signal
import ssl
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
import psutil
import psycopg
import pytest

from broncobot.postgres import AS_ORDINARY_USER
from tests.running import ADMIN_PASSWORD, MANAGE, Installation, free_port, wait_until

ROOT = MANAGE.parent
WEBS = ("web1", "web2")
SERVICES = (*WEBS, "worker1", "worker2", "beat")
SECRET_KEY = "the-key-that-all-services-share-0123456789-abcdefghijklmnopq"


def needs(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what} on PATH")


def program(name):
    return shutil.which(name) or needs(name)


class Topology:
    """Each service has a home of its own, so they share nothing but PostgreSQL and Redis."""

    def __init__(self, folder, **environment):
        self.folder, self.processes = Path(folder), {}
        self.ports = {name: free_port() for name in ("postgres", "redis", *WEBS)}
        self.tls_ports = {name: free_port() for name in WEBS}
        self.database_url = f"postgresql://broncobot@127.0.0.1:{self.ports['postgres']}/postgres"
        self.environment = {
            "DATABASE_URL": self.database_url,
            "REDIS_URL": f"redis://127.0.0.1:{self.ports['redis']}/0",
            "SECRET_KEY": SECRET_KEY,
            "BRONCOBOT_URL": f"https://127.0.0.1:{self.tls_ports['web1']}",
            **environment,
        }
        as_user = AS_ORDINARY_USER if os.geteuid() == 0 else []
        self.initdb = [*as_user, program("initdb"), "-Ddata", "-Ubroncobot", "-Atrust", "-EUTF8", "-N"]
        postgres = ["-Ddata", "-k", "", "-h127.0.0.1", f"-p{self.ports['postgres']}", "--fsync=off"]
        redis = ["--bind", "127.0.0.1", "--port", str(self.ports["redis"]), "--save", ""]
        self.commands = {
            "postgres": [*as_user, program("postgres"), *postgres, "--dynamic_shared_memory_type=mmap"],
            "redis": [program("redis-server"), *redis],
            "nginx": [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"],
        }

    def set_up(self):
        subprocess.run(self.initdb, cwd=self.folder, check=True, capture_output=True)
        self.start_postgres()
        if not self.query("SELECT 1 FROM pg_available_extensions WHERE name = 'vector'"):
            needs("a postgres that has pgvector")
        self._configure_nginx()
        tls = ssl.create_default_context(cafile=self.folder / "certificate.pem")
        self.web1, self.web2 = (
            httpx2.Client(base_url=url, headers={"Origin": url}, verify=tls, timeout=180, trust_env=False)
            for url in (f"https://127.0.0.1:{port}" for port in self.tls_ports.values())
        )
        self.start_what_is_down()
        self.web1.get("/admin/login/")
        login = {"username": "admin", "password": ADMIN_PASSWORD}
        assert self.post(self.web1, "/admin/login/", data=login).status_code == 302
        self.web2.cookies = self.web1.cookies

    def installation(self, name):
        return Installation(self.folder / name, PGAPPNAME=name, **self.environment)

    def start(self, name):
        with (self.folder / f"{name}.log").open("a") as log:
            options = {"stdout": log, "stderr": log, "stdin": subprocess.DEVNULL}
            if name in self.commands:
                self.processes[name] = subprocess.Popen(self.commands[name], cwd=self.folder, **options)
            else:
                arguments = ["web", "--port", self.ports[name]] if name in WEBS else [name.rstrip("12")]
                self.processes[name] = self.installation(name).start(*arguments, **options)

    def start_postgres(self):
        def answers():
            if "postgres" not in self.processes or self.processes["postgres"].poll() is not None:
                self.start("postgres")  # it refuses to start while a killed server's backends linger
            with suppress(psycopg.OperationalError):
                return self.query("SELECT 1")

        wait_until(answers)

    def start_what_is_down(self):
        """What a container host does. A service that ended unasked fails the test."""
        self.start_postgres()
        for name in ("redis", "nginx", *SERVICES):
            if name not in self.processes:
                self.start(name)
        self.settle()

    def kill(self, name):
        """kill -9 of the process and its children."""
        process = self.processes.pop(name)
        with suppress(psutil.NoSuchProcess):
            for each in [parent := psutil.Process(process.pid), *parent.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    each.kill()
        process.wait()

    def stop(self):
        for name in set(self.processes) - {"postgres"}:
            self.kill(name)
        if postgres := self.processes.get("postgres"):
            postgres.send_signal(signal.SIGINT)
            postgres.wait()

    def settle(self):
        """Wait until every running web server reports every part well, with nothing left to do."""

        def is_settled(web):
            for name, process in self.processes.items():
                assert process.poll() is None, self.log(name)
            with suppress(httpx2.TransportError, ValueError):
                health = web.get("/api/health").json()
                parts = {health[part] for part in ("database", "broker", "worker", "beat", "index")}
                return parts == {"ok"} and health["pending"] == 0

        for name in set(WEBS) & set(self.processes):
            wait_until(lambda name=name: is_settled(getattr(self, name)))

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def query(self, sql, *parameters):
        with psycopg.connect(self.database_url) as connection:
            cursor = connection.execute(sql, parameters or None)
            return cursor.fetchall() if cursor.description else None

    def post(self, web, path, **options):
        return web.post(path, headers={"X-CSRFToken": web.cookies["csrftoken"]}, **options)

    def upload(self, web, name, content):
        return self.post(
            web, "/admin/corpus/document/add/", files={"files": (name, content)}, follow_redirects=True
        )

    @contextmanager
    def paused_at(self, table, rows):
        """Hold up whoever writes past so many rows. Yields a function that waits for it, and names it."""
        self.query(
            f"""CREATE OR REPLACE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                  IF (SELECT count(*) FROM {table}) >= {rows} THEN
                    PERFORM pg_advisory_xact_lock_shared(1);
                  END IF;
                  RETURN NEW; END $$;
                CREATE TRIGGER pause BEFORE INSERT ON {table} FOR EACH ROW EXECUTE FUNCTION pause()"""
        )
        waiting = """SELECT application_name FROM pg_locks JOIN pg_stat_activity USING (pid)
                     WHERE locktype = 'advisory' AND classid = 0 AND objid = 1 AND NOT granted"""
        gate = psycopg.connect(self.database_url, autocommit=True)
        try:
            gate.execute("SELECT pg_advisory_lock(1)")
            yield lambda: wait_until(lambda: self.query(waiting))[0][0]
        finally:
            gate.close()
            self.query("DROP FUNCTION pause CASCADE")

    def _configure_nginx(self):
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "key.pem"]
        names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
        command = [program("openssl"), "req", "-x509", *key, *names, "-out", "certificate.pem"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        documented = (ROOT / "docs/nginx.conf").read_text().replace("/etc/ssl/broncobot/", "")
        servers = "".join(
            documented.replace("listen 443", f"listen 127.0.0.1:{self.tls_ports[name]}").replace(
                ":8000;", f":{self.ports[name]};"
            )
            for name in WEBS
        )
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}\n"
            f"http {{ access_log off; {folders}\n{servers} }}"
        )
