"""From a URL to a Redis client, and back to a name for it that shows no password."""

import re
import ssl
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, Redis, SSLConnection
from redis.asyncio.connection import parse_url
from redis.exceptions import RedisError

from lexmill.errors import InputError

ANSWER_SECONDS = 10.0
"""The limit on one call. redis-py's own `socket_timeout` costs a task for each command."""

CONNECT_SECONDS = 4.0
MOST_CONNECTIONS = 32
OWN_OPTIONS: dict[str, Any] = {"decode_responses": False, "protocol": 2}
"""A URL that is shared with another program may set these, but they say how to talk, not to whom."""

URL_ADVICE = (
    "the Redis URL cannot be read; write redis://[user:password@]host[:port][/db], rediss://... or "
    "unix:///path, with any of / ? # @ in the password percent-encoded"
)


class TlsConnection(SSLConnection):
    def _connection_arguments(self) -> Mapping[str, Any]:
        """By default, Python refuses an authority made by a plain `openssl req -x509`, though the user has named it."""
        arguments = super()._connection_arguments()
        if self.ca_certs or self.ca_data:
            arguments["ssl"].verify_flags &= ~ssl.VERIFY_X509_STRICT
        return arguments


def open_redis(url: str) -> Redis:
    """A client for the URL, which connects on first use."""
    url = re.sub(r"^valkey", "redis", url)
    options: dict[str, Any] = {
        "socket_connect_timeout": CONNECT_SECONDS,
        "max_connections": MOST_CONNECTIONS,
        "timeout": None,
    }
    try:
        parts, given = urlsplit(url), dict[str, Any](parse_url(url))
        if parts.scheme != "unix":
            options["socket_keepalive"] = True
            # An unescaped password would be taken for the host or path, and then be shown in messages.
            if "@" in parts.path + parts.query + parts.fragment or not re.fullmatch(r"/?\d*", parts.path):
                raise InputError(URL_ADVICE)
        if parts.scheme == "rediss":
            check = str(given.get("ssl_cert_reqs", "required")).lower().removeprefix("cert_")
            given |= {"connection_class": TlsConnection, "ssl_cert_reqs": check}
            options["ssl_check_hostname"] = check != "none"
        pool = BlockingConnectionPool(**options | given | OWN_OPTIONS)
        pool.make_connection()  # rejects unknown query options now, not at first use
    except ValueError, TypeError, RedisError:
        raise InputError(URL_ADVICE) from None  # the cause may quote the password
    return Redis.from_pool(pool)


def describe(redis: Redis) -> str:
    options = redis.connection_pool.connection_kwargs
    return str(options.get("path") or f"{options.get('host', 'localhost')}:{options.get('port', 6379)}")
