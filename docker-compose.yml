# printf "REDIS_PASSWORD=%s\nLEXMILL_API_TOKEN=%s\n" $(openssl rand -hex 24) $(openssl rand -hex 24) > .env
# docker compose up --build --detach --scale worker=4
# The page and the API are then at http://127.0.0.1:8000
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

  web:
    <<: *lexmill
    command: [serve, --host, 0.0.0.0]
    environment:
      <<: *environment
      LEXMILL_API_TOKEN: ${LEXMILL_API_TOKEN:?put LEXMILL_API_TOKEN in .env}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 30s
    ports:
      - 127.0.0.1:${WEB_PORT:-8000}:8000

volumes:
  redis-data:
