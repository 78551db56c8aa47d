"""Calls to Redis: outlasting restarts and failovers, and saying what went wrong."""

import asyncio
import logging
import math
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from redis import exceptions
from redis.asyncio import Redis

from lexmill.errors import InputError, LexmillError, RedisFullError, RedisUnavailableError
from lexmill.store.address import find_prefix, require_url
from lexmill.store.signals import Signals
from lexmill.store.urls import ANSWER_SECONDS, describe, open_redis

RETRY_SECONDS = 0.2
REPEAT_WARNING_SECONDS = 10.0
PAUSED_WRITES = {
    "NOREPLICAS": "takes no writes until it has more replicas",
    "MISCONF": "takes no writes, since it cannot save them; its disk may be full",
    "MASTERDOWN": "is a replica that has lost its primary",
}

log = logging.getLogger("lexmill")


class RefusedError(LexmillError):
    """A script declined. Its caller knows what to tell the user."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class RedisPausedError(RedisUnavailableError):
    """The server is up, and takes no writes for now."""


class Connection:
    """One deployment's share of a Redis server.

    A server that has never answered fails the call at once. One that has answered before is given
    `patience` seconds to come back; every script is safe to send twice.
    """

    def __init__(self, redis: str | Redis | None, prefix: str | None = None, patience: float = 0) -> None:
        self.redis = redis if isinstance(redis, Redis) else open_redis(require_url(redis))
        if self.redis.connection_pool.connection_kwargs.get("decode_responses"):
            raise InputError(
                "the Redis client must be made without decode_responses, since results are stored as bytes"
            )
        self.prefix = find_prefix(prefix)
        self.address = describe(self.redis)
        self.signals = Signals(self.redis, self.prefix)
        self._patience = patience
        self._has_answered = self._is_away = False
        self._left_replica_at = -math.inf

    async def call[T](self, command: Callable[[], Awaitable[T]]) -> T:
        give_up_at = None
        while True:
            try:
                async with asyncio.timeout(ANSWER_SECONDS):
                    answer = await command()
            except (exceptions.RedisError, OSError) as error:
                if isinstance(error, exceptions.ReadOnlyError):
                    await self._leave_replica()
                if not ((self._has_answered and may_pass(error)) or why_writes_are_paused(error)):
                    raise self.explain(error) from None
                if give_up_at is None:
                    # The pool may only have held a connection that the server had dropped.
                    give_up_at = time.monotonic() + self._patience
                    continue
                if time.monotonic() >= give_up_at:
                    raise self.explain(error) from None
                if not self._is_away:
                    self._is_away = True
                    log.warning("%s. Waiting up to %g s for it.", self.explain(error), self._patience)
                await asyncio.sleep(RETRY_SECONDS)
            else:
                self._has_answered, self._is_away = True, False
                return answer

    async def _leave_replica(self) -> None:
        """After a failover the address leads to the new primary, but open connections stay with the old one."""
        if self._has_answered and time.monotonic() > self._left_replica_at + REPEAT_WARNING_SECONDS:
            self._left_replica_at = time.monotonic()
            log.warning("Redis at %s has become a replica; connecting again.", self.address)
        with suppress(exceptions.RedisError, OSError):
            await self.redis.connection_pool.disconnect(inuse_connections=False)
        await self.signals.reconnect()

    def explain(self, error: Exception) -> LexmillError:
        where = f"Redis at {self.address}"
        if refusal := re.search(r"LEXMILL (\w+)", str(error)):
            if refusal[1] == "newer_format":
                return RedisUnavailableError(f"a newer Lexmill stored this in {where}; upgrade to read it")
            return RefusedError(refusal[1])
        if "maxmemory" in str(error):
            return RedisFullError(f"{where} is full; delete finished batches or raise its maxmemory")
        if is_denied(error):
            return RedisUnavailableError(f"{where} refuses the user name or password, or needs one")
        if isinstance(error, exceptions.ReadOnlyError):
            return RedisPausedError(f"{where} is a read-only replica; Lexmill needs the primary")
        if why := why_writes_are_paused(error):
            return RedisPausedError(f"{where} {why}")
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            cause = re.sub(r".*\] | \(_ssl.*", "", str(error))
            return RedisUnavailableError(
                f"{where} is not trusted ({cause}); use the host name that it was made for, "
                "and name a private authority with ?ssl_ca_certs=/path/ca.pem"
            )
        if re.search(r"undeclared key|without any input keys", str(error)):
            return RedisUnavailableError(f"{where} refuses scripts that declare no keys; see docs/operations.md")
        if isinstance(error, exceptions.ResponseError):
            return RedisUnavailableError(f"{where} refuses: {error}")
        return RedisUnavailableError(f"{where} does not answer: {str(error).rstrip('.') or 'timed out'}")

    async def close(self) -> None:
        await self.signals.close()
        await self.redis.aclose()


def is_denied(error: Exception) -> bool:
    """On a unix socket, redis-py wraps this error in a ConnectionError."""
    return any(isinstance(one, exceptions.AuthenticationError) for one in (error, error.__cause__))


def why_writes_are_paused(error: Exception) -> str | None:
    """Why a server that is up refuses writes for now."""
    if isinstance(error, exceptions.MasterDownError):
        return PAUSED_WRITES["MASTERDOWN"]
    return next((why for code, why in PAUSED_WRITES.items() if code in str(error)), None)


def may_pass(error: Exception) -> bool:
    """Whether the server may be restarting or failing over."""
    passing = (exceptions.ConnectionError, exceptions.TimeoutError, exceptions.ReadOnlyError, OSError)
    return isinstance(error, passing) and not is_denied(error)
