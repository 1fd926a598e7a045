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
# Fetched and quantised now, so that a new container answers at once and needs no model hub.
RUN python -c "from corpus import localmodels as m; [m.load(name) for name in (m.EMBEDDER, m.RERANKER, m.READER)]"

EXPOSE 8000
ENTRYPOINT ["broncobot"]
CMD ["web", "--host", "0.0.0.0"]
