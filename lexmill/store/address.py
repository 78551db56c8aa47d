"""Which Redis to use, and how to name it without its password."""

import hashlib
import os
import re
import socket
from pathlib import Path
from urllib.parse import quote as escape_path
from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, Redis

from lexmill.errors import InputError, RedisUnavailableError
from lexmill.folders import data_folder, private_temp_folder
from lexmill.phrasing import quote

ANSWER_SECONDS = 10.0
"""The limit on one call. redis-py's own `socket_timeout` costs a task for each command."""

CONNECT_SECONDS = 4.0
MOST_CONNECTIONS = 32
LONGEST_SOCKET_PATH = 100

URL_ADVICE = (
    "the Redis URL cannot be read; write redis://[user:password@]host[:port][/db], rediss://... or "
    "unix:///path, with any of / ? # @ in the password percent-encoded"
)


def local_socket() -> Path:
    """Where the Redis of `lexmill up` listens."""
    path = data_folder() / "redis.sock"
    if len(os.fsencode(path)) <= LONGEST_SOCKET_PATH:
        return path
    return private_temp_folder() / f"{hashlib.sha256(os.fsencode(path)).hexdigest()[:16]}.sock"


def local_url() -> str | None:
    """The address of the Redis that a running `lexmill up` holds."""
    path = local_socket()
    with socket.socket(socket.AF_UNIX) as probe:
        return f"unix://{escape_path(str(path))}" if probe.connect_ex(str(path)) == 0 else None


def find_url(url: str | None) -> str | None:
    return url or os.environ.get("LEXMILL_REDIS_URL") or local_url()


def require_url(url: str | None) -> str:
    if found := find_url(url):
        return found
    raise RedisUnavailableError(
        "no Redis to talk to; start one with `lexmill up`, or name one with --redis or LEXMILL_REDIS_URL"
    )


def find_prefix(prefix: str | None) -> str:
    prefix = prefix or os.environ.get("LEXMILL_PREFIX") or "lexmill"
    if not re.fullmatch(r"[A-Za-z0-9_.-]{1,64}", prefix):
        raise InputError(f"the key prefix {quote(prefix)} may hold only letters, digits, '_', '.' and '-'")
    return prefix


def open_redis(url: str) -> Redis:
    """A client for the URL, which connects on first use."""
    options: dict[str, object] = {"socket_connect_timeout": CONNECT_SECONDS}
    try:
        parts = urlsplit(url)
        if parts.scheme != "unix":
            options["socket_keepalive"] = True
            # An unescaped password would be taken for the host or path, and then be shown in messages.
            if "@" in parts.path + parts.query + parts.fragment or not re.fullmatch(r"/?\d*", parts.path):
                raise InputError(URL_ADVICE)
        if parts.scheme == "rediss":
            options["ssl_check_hostname"] = True
        pool = BlockingConnectionPool.from_url(url, max_connections=MOST_CONNECTIONS, timeout=None, **options)
        pool.make_connection()  # rejects unknown query options now, not at first use
    except (ValueError, TypeError):
        raise InputError(URL_ADVICE) from None  # the cause may quote the password
    return Redis.from_pool(pool)


def describe(redis: Redis) -> str:
    options = redis.connection_pool.connection_kwargs
    return str(options.get("path") or f"{options.get('host', 'localhost')}:{options.get('port', 6379)}")
