# echo "REDIS_PASSWORD=$(openssl rand -hex 24)" > .env
# docker compose up --build --detach --scale worker=4
name: lexmill

x-lexmill: &lexmill
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 15s
  depends_on:
    redis:
      condition: service_healthy

x-environment: &environment
  LEXMILL_REDIS_URL: redis://:${REDIS_PASSWORD:?put REDIS_PASSWORD in .env, letters and digits only}@redis:6379
  LEXMILL_LOG_FORMAT: json

services:
  redis:
    image: redis:7
    restart: unless-stopped
    command:
      - redis-server
      - --requirepass
      - ${REDIS_PASSWORD:?put REDIS_PASSWORD in .env, letters and digits only}
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --save
      - ""
      - --maxmemory
      - ${REDIS_MAXMEMORY:-2gb}
      - --maxmemory-policy
      - noeviction
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      retries: 60
    ports:
      - 127.0.0.1:${REDIS_PORT:-6379}:6379
    volumes:
      - redis-data:/data

  worker:
    <<: *lexmill
    environment: *environment
    healthcheck:
      test: [CMD, lexmill, health]
      interval: 30s
      start_period: 30s

volumes:
  redis-data:
