"""From a URL to a Redis client, and back to a name for it that shows no password."""

import re
from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, Redis

from lexmill.errors import InputError

ANSWER_SECONDS = 10.0
"""The limit on one call. redis-py's own `socket_timeout` costs a task for each command."""

CONNECT_SECONDS = 4.0
MOST_CONNECTIONS = 32

URL_ADVICE = (
    "the Redis URL cannot be read; write redis://[user:password@]host[:port][/db], rediss://... or "
    "unix:///path, with any of / ? # @ in the password percent-encoded"
)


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
