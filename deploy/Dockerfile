# From the repository's root: docker build -f deploy/Dockerfile -t clashbot .
FROM python:3.11-slim

COPY pyproject.toml README.md /src/
COPY bot /src/bot
COPY cogs /src/cogs
COPY engine /src/engine
COPY migrations /src/migrations
RUN pip install --no-cache-dir "/src[postgres]" \
    && useradd --create-home --home-dir /data clashbot

USER clashbot
WORKDIR /data
VOLUME /data
ENTRYPOINT ["clashbot"]
CMD ["serve", "--hold"]
