"""Fetching a file that a user names by URL. Only producers do this; a worker opens nothing from a job."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import httpx

from lexmill import limits
from lexmill.errors import InputError
from lexmill.readers.source import refuse_size, source_name


def download(url: str, limit: int) -> bytes:
    # On a thread of its own, since the caller's may already run an event loop.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(lambda: asyncio.run(fetch(url, limit))).result()


async def fetch(url: str, limit: int) -> bytes:
    name, body = source_name(url), bytearray()
    try:
        # One limit for the whole exchange: httpx's own apply to each read, which a trickle never exceeds.
        async with (
            asyncio.timeout(limits.DOWNLOAD_SECONDS),
            httpx.AsyncClient(follow_redirects=True, timeout=None) as client,
            client.stream("GET", url, headers={"Accept-Encoding": "identity"}) as response,
        ):
            if not response.is_success:
                raise InputError(f"cannot fetch {name}: {response.status_code} {response.reason_phrase}")
            async for part in response.aiter_raw():
                body += part
                if len(body) > limit:
                    raise refuse_size(name, limit)
    except TimeoutError:
        raise InputError(f"cannot fetch {name} within {limits.DOWNLOAD_SECONDS:g} s") from None
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise InputError(f"cannot fetch {name}: {error}") from None
    return bytes(body)
