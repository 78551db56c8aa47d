"""Running the HTTP API."""

import asyncio
import ctypes
import logging
import math
import platform
import re
import socket
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn

from lexmill import AsyncClient, InputError, LexmillError
from lexmill.lexicons.word_list import COUNTS_MARK, WordList, normalize_word
from lexmill.system.settings import Settings
from lexmill.web.app import create_app
from lexmill.web.guard import is_loopback

FINISH_SECONDS = 3
BACKLOG = 2048
M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES = -3, 1 << 20

log = logging.getLogger("lexmill.web")


class QuietServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """They are the command's to handle, which has more than this to stop."""
        yield


def is_worth_logging(record: logging.LogRecord) -> bool:
    """A download that Redis broke off, or a long poll cut short at shutdown, is no fault of ours."""
    error = record.exc_info[1] if record.exc_info else None
    return not (
        isinstance(error, asyncio.CancelledError) or isinstance(error and (error.__cause__ or error), LexmillError)
    )


def return_large_blocks() -> None:
    """glibc would otherwise keep each thread's largest results for good, once it has seen such sizes freed."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES)


def listen(host: str, port: int, settings: Settings) -> socket.socket:
    if not (settings.api_token or is_loopback(host)):
        raise InputError(f"listening on {host} would let other machines in; set LEXMILL_API_TOKEN first")
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=BACKLOG
        )
    except OSError as error:
        raise InputError(f"cannot listen on {host} port {port}: {str(error.strerror).partition(' (')[0]}") from None
    # asyncio sets this only on sockets of its own making. Without it, each answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":  # the kernel ends a connection whose client has stopped reading, whatever the route
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, math.ceil(settings.send_timeout * 1000))
    return listener


def address_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


async def lexicon_name(client: AsyncClient, lexicon: str | WordList | None) -> str | None:
    """A word list is stored once under a name, so that no request has to carry it."""
    if isinstance(lexicon, WordList):
        stem = re.sub(r"\W+", "_", lexicon.name)[:40]
        words, lexicon = lexicon, normalize_word(f"{stem}-{lexicon.key.rpartition(COUNTS_MARK)[2][:8]}")
        if (lexicon, words.sha256) not in [(known.name, known.sha256) for known in await client.lexicons()]:
            await client.add_lexicon(lexicon, words)
    await client.require_usable(lexicon)
    return lexicon


@asynccontextmanager
async def web_service(
    url: str | None, listener: socket.socket, settings: Settings, lexicon: str | WordList | None
) -> AsyncIterator[None]:
    logging.getLogger("uvicorn.error").addFilter(is_worth_logging)
    # A request does not wait for a Redis that is away: its client is told to try again.
    async with AsyncClient(url, reconnect_for=0) as client:
        app = create_app(client, settings, await lexicon_name(client, lexicon))
        config = uvicorn.Config(
            app,
            log_config=None,
            log_level="warning",
            access_log=False,
            server_header=False,
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=FINISH_SECONDS,
        )
        return_large_blocks()
        server = QuietServer(config)
        serving = asyncio.create_task(server.serve([listener]))
        log.info("The page and the API are at %s", address_of(listener))
        try:
            yield
        finally:
            server.should_exit = True
            await serving
