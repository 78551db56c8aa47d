"""The Redis server of `lexmill up`: durable, and reachable only by this user."""

import asyncio
import logging
import shutil
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from redis.exceptions import RedisError

from lexmill import InputError, RedisUnavailableError
from lexmill.folders import data_folder
from lexmill.store.address import local_socket, local_url
from lexmill.store.dialing import open_redis

CHECK_SECONDS = 0.5
START_POLL_SECONDS = 0.02

SETTINGS = {
    "port": "0",
    "unixsocketperm": "700",
    "appendonly": "yes",
    "appendfsync": "always",  # a write is on disk before it is acknowledged
    "save": "",
    "maxmemory-policy": "noeviction",
}

log = logging.getLogger("lexmill.redis")


class LocalRedis:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._process: subprocess.Popen[bytes] | None = None

    async def start(self) -> str:
        """Start it, unless one is left from an `up` that was killed, and return its URL."""
        if not local_url():
            self._process = self._launch()
        while not ((url := local_url()) and await is_ready(url)):
            if self._process and self._process.poll() is not None:
                raise RedisUnavailableError(f"Redis did not start; see {self._folder / 'redis.log'}")
            await asyncio.sleep(START_POLL_SECONDS)
        return url

    async def keep_alive(self) -> None:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            if self._process.poll() is not None if self._process else not local_url():
                log.warning("Redis has stopped; starting it again.")
                await self.start()

    async def stop(self) -> None:
        if self._process:
            self._process.terminate()
            await asyncio.to_thread(self._process.wait)
        elif url := local_url():
            async with open_redis(url) as redis:
                with suppress(RedisError):
                    await redis.shutdown()

    def _launch(self) -> subprocess.Popen[bytes]:
        program = shutil.which("redis-server") or shutil.which("valkey-server")
        if not program:
            raise RedisUnavailableError(
                "`up` needs redis-server or valkey-server on PATH (Debian: apt-get install redis-server); "
                "`lexmill run` works without"
            )
        settings = {**SETTINGS, "dir": self._folder, "unixsocket": local_socket(), "logfile": "redis.log"}
        arguments = [str(part) for name, value in settings.items() for part in (f"--{name}", value)]
        # In a session of its own, so that it outlasts the worker's last commits after Ctrl-C.
        return subprocess.Popen(
            [program, *arguments],
            stdin=subprocess.DEVNULL,
            start_new_session=True,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )


async def is_ready(url: str) -> bool:
    async with open_redis(url) as redis:
        try:
            return bool(await redis.ping())
        except RedisError:  # it is still reading its file
            return False


@asynccontextmanager
async def local_redis() -> AsyncIterator[tuple[LocalRedis, str]]:
    folder = data_folder()
    lock = FileLock(folder / "up.lock", blocking=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(0o700)
        lock.acquire()
    except Timeout:
        raise InputError(f"another `lexmill up` is already running on {folder}") from None
    except OSError as error:
        raise InputError(f"cannot keep data in {folder}: {error.strerror}; set LEXMILL_HOME") from None
    server = LocalRedis(folder)
    try:
        yield server, await server.start()
    finally:
        await server.stop()
        lock.release()
