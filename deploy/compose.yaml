# From the repository's root, with DISCORD_TOKEN in .env: docker compose -f deploy/compose.yaml up -d --build
name: clashbot

services:
  clashbot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    logging:
      driver: local

volumes:
  data:
