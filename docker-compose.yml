# Set SECRET_KEY and ADMIN_PASSWORD in .env, then: docker compose up --build --detach
name: broncobot

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  env_file:
    - path: .env
      required: false
  environment:
    BRONCOBOT_HOME: /data
    PORT: "8000"
    DATABASE_URL: ${DATABASE_URL:-postgresql://broncobot:${POSTGRES_PASSWORD:-broncobot}@postgres/broncobot}
    REDIS_URL: ${REDIS_URL:-redis://redis:6379/0}
  # For a model server or a database on the host. Inside a container, localhost is the container.
  extra_hosts: ["host.docker.internal:host-gateway"]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

x-probe: &probe
  interval: 15s
  timeout: 10s
  retries: 4
  start_period: 90s

services:
  web:
    <<: *app
    command: [web, --host, 0.0.0.0]
    ports: ["127.0.0.1:${PORT:-8000}:8000"]
    volumes: ["index:/data"]
    stop_grace_period: 30s
    healthcheck:
      <<: *probe
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/api/health')"]

  worker:
    <<: *app
    command: [worker]
    healthcheck:
      <<: *probe
      test:
        - CMD
        - python
        - -c
        - &ask-web |
          import json, sys, urllib.request as r
          request = r.Request('http://web:8000/api/health', headers={'Host': 'localhost'})
          sys.exit(json.load(r.urlopen(request))[sys.argv[1]] != 'ok')
        - worker

  beat:
    <<: *app
    command: [beat]
    healthcheck:
      <<: *probe
      test: [CMD, python, -c, *ask-web, beat]

  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    # The last two keep what students wrote out of its log.
    command: >-
      postgres -c shared_buffers=256MB -c maintenance_work_mem=160MB -c jit=off
      -c log_min_error_statement=panic -c log_error_verbosity=terse
    shm_size: 512mb # building the vector index uses it
    environment:
      POSTGRES_USER: broncobot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-broncobot}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      <<: *probe
      interval: 5s
      test: [CMD, pg_isready, --host=127.0.0.1, --username=broncobot]

  # It keeps nothing on disk: after a restart, the next tick queues again whatever is due.
  redis:
    image: redis:7.2-alpine
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      <<: *probe
      interval: 5s
      test: [CMD, redis-cli, ping]

volumes:
  index:
  postgres:
