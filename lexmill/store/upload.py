"""Submitting a batch, chunk by chunk."""

import asyncio
import hashlib
import itertools
import json
from collections.abc import AsyncIterable, Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from typing import Self

import anyio
import msgspec

from lexmill import limits
from lexmill.errors import (
    InputError,
    KeyConflictError,
    LexmillError,
    RedisFullError,
    RedisUnavailableError,
    TooLargeError,
)
from lexmill.lexicons.word_list import BUILT_IN_LEXICONS, WordList, normalize_word
from lexmill.store.batches import BatchStore, new_batch_id
from lexmill.store.connection import Connection, RefusedError
from lexmill.store.lexicons import LexiconStore
from lexmill.store.scripts import Opening, Scripts, milliseconds
from lexmill.system.tasks import stop
from lexmill.text.durations import LONGEST_KEEP
from lexmill.text.phrasing import printable, quote
from lexmill.wire.chunks import Chunk, ChunkWithLexicons
from lexmill.wire.reports import Batch

LEASE_SECONDS = 60.0
ABANDON_SECONDS = 2.0


class Upload:
    """A batch on its way in. Workers may start on its chunks at once, but it is accepted only by `seal`.

    Until then it lives on this producer's lease. Leaving the `async with` unsealed removes it, and so
    does the lease running out, if the producer is killed.
    """

    def __init__(
        self,
        connection: Connection,
        require_room: Callable[[], Awaitable[None]],
        lexicon: str | WordList | None,
        leaves: WordList | None,
        key: str | None,
        keep: timedelta,
    ) -> None:
        if not timedelta(seconds=1) <= keep <= LONGEST_KEEP:
            raise InputError("results can be kept for between a second and 100 years")
        if key == "":
            raise InputError("the submission key is empty")
        self.id = new_batch_id()
        self.total = self.packed_bytes = 0
        self.notes = [note for listed in (lexicon, leaves) if isinstance(listed, WordList) for note in listed.notes]
        """They are stored at sealing."""
        self._connection, self._scripts = connection, Scripts(connection)
        self._require_room = require_room
        self._key = key
        self._opening: Opening = {"keep": milliseconds(keep), **lexicon_arguments(lexicon), **leaves_arguments(leaves)}
        default = self._opening.get("default_sha256") or self._opening.get("default_name")
        self._digest = hashlib.sha256(f"{default!r}{self._opening.get('leaves_sha256', '')}\n".encode())
        self._renewal: asyncio.Task[None] | None = None
        self._members: list[str] = []
        self._is_pending = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if not (self._renewal or self._is_pending):
            return
        with anyio.move_on_after(ABANDON_SECONDS, shield=True), suppress(LexmillError):  # or else the lease sees to it
            if self._renewal:
                await stop(self._renewal)
            if self._is_pending:
                await self._scripts.delete(self.id)

    async def fill(
        self,
        chunks: AsyncIterable[Chunk],
        notes: Callable[[], list[str]],
        on_full: Callable[[RedisFullError, int], Awaitable[None]] | None = None,
    ) -> Batch:
        """Queue all the chunks and seal the batch. If `on_full` returns, a chunk that found no room is sent again."""
        async for chunk in chunks:
            for tries in itertools.count(1):
                try:
                    await self.add(chunk)
                    break
                except RedisFullError as error:
                    if on_full is None:
                        raise
                    await on_full(error, tries)
        self.notes += notes()
        return await self.seal()

    def follow(self, window: int | None, overflow: str | None) -> None:
        """Before the first chunk: say that its results are read as they come, and outlast a producer that dies."""
        self._opening |= {"streamed": True, "window": window, "overflow": overflow}

    async def abandon(self) -> Batch:
        """End an unsealed batch as cancelled, with the results that it has, where leaving would remove it."""
        self._is_pending = False
        return await BatchStore(self._connection).cancel(self.id)

    async def add(self, chunk: Chunk | None = None) -> None:
        """Queue a chunk. With none, just open the batch, so that it can be read."""
        await self._send(chunk, seal=False)
        self._renewal = self._renewal or asyncio.create_task(self._renew_lease())

    async def seal(self, chunk: Chunk | None = None) -> Batch:
        """Accept the batch, after one last chunk. With a key that is in use, give the earlier batch."""
        batch = await self._send(chunk, seal=True)
        self._is_pending = False
        return batch

    async def seal_as_separate_jobs(self, chunk: Chunk) -> list[str]:
        """Submit one chunk, and give each job a batch id of its own, through which no other can be seen."""
        self._members = [new_batch_id() for _ in chunk.entries] if len(chunk) > 1 else []
        batch = await self.seal(chunk)
        return self._members or [batch.id]

    async def _send(self, chunk: Chunk | None, *, seal: bool, lexicon: WordList | None = None) -> Batch:
        if isinstance(chunk, ChunkWithLexicons):
            for lexicon in chunk.lexicons:
                await self._send(None, seal=False, lexicon=lexicon)
            chunk = chunk[:]
        last = self.total + len(chunk or ())
        if last > limits.BATCH_JOBS:
            raise TooLargeError(f"a batch may hold at most {limits.BATCH_JOBS:,} jobs; split the input")
        if chunk or lexicon or self._opening:
            await self._require_room()
        if chunk and self._key:
            # Job by job, because the same input may be cut differently when it comes through a pipe.
            self._digest.update(b"".join(map(msgspec.msgpack.encode, chunk.entries)))
        self._is_pending = self._is_pending or bool(self._opening)
        notes = json.dumps([printable(note) for note in self.notes]) if self.notes else None
        packed = chunk.pack() if chunk else None
        try:
            batch_id, state = await self._scripts.submit(
                self.id,
                range(self.total + 1, last + 1),
                packed,
                lease_ms=int(LEASE_SECONDS * 1000),
                key=self._key and hashlib.sha256(self._key.encode(errors="surrogatepass")).hexdigest(),
                opening=self._opening,
                sealing={"digest": self._digest.hexdigest(), "notes": notes} if seal else None,
                members=self._members,
                lexicon=lexicon,
            )
        except RefusedError as refusal:
            raise await self._explain(refusal.reason) from None
        self.total, self._opening = last, {}
        self.packed_bytes += len(packed or b"")
        return state.report(batch_id)

    async def _renew_lease(self) -> None:
        while True:
            await asyncio.sleep(LEASE_SECONDS / 6)
            with suppress(LexmillError):  # the next chunk meets the same fault, and reports it
                await self._scripts.submit(self.id, range(1, 1), None, lease_ms=int(LEASE_SECONDS * 1000))

    async def _explain(self, reason: str) -> LexmillError:
        if reason == "unknown_lexicon":
            return await LexiconStore(self._connection).unknown(self._opening["stored_name"])
        if reason == "key_conflict":
            return KeyConflictError(f"the key {quote(self._key)} already belongs to a batch with other content")
        if reason == "cancelled":
            return InputError(f"batch {self.id} was cancelled while it was being submitted")
        return RedisUnavailableError(f"Redis lost batch {self.id} before it was complete; submit it again")


def lexicon_arguments(lexicon: str | WordList | None) -> Opening:
    if lexicon is None:
        return {}
    if isinstance(lexicon, WordList):
        return {
            "default_name": lexicon.name,
            "default_sha256": lexicon.key,
            "word_count": len(lexicon),
            "words": lexicon.pack(),
        }
    name = normalize_word(lexicon)
    return {"default_name": name} if name in BUILT_IN_LEXICONS else {"default_name": name, "stored_name": name}


def leaves_arguments(leaves: WordList | None) -> Opening:
    if leaves is None:
        return {}
    return {
        "leaves_name": leaves.name,
        "leaves_sha256": leaves.sha256,
        "leave_count": len(leaves),
        "leaves": leaves.pack(),
    }
