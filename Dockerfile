FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 BRONCOBOT_HOME=/data
RUN useradd --create-home --uid 1000 broncobot && install -d -o broncobot /data

WORKDIR /app
COPY requirements.txt .
RUN pip install --requirement requirements.txt
COPY . .
RUN pip install --no-deps .

USER 1000
WORKDIR /data
# The models are fetched now, so that a new container answers at once and needs no hub.
RUN BRONCOBOT_HOME=/tmp/build DJANGO_SETTINGS_MODULE=broncobot.settings python -c "import django; django.setup(); \
    from corpus import localmodels as m; \
    m.load(m.EMBEDDER); m.load(m.RERANKER)" && rm -r /tmp/build

EXPOSE 8000
ENTRYPOINT ["broncobot"]
CMD ["web", "--host", "0.0.0.0"]
