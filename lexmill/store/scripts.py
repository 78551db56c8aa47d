"""A typed function for each Lua script in `lua/`. Each is one atomic step, and is safe to send twice."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from redis.commands.core import AsyncScript

from lexmill.lexicons.word_list import WordList
from lexmill.store.batch_state import BatchState
from lexmill.store.connection import Connection
from lexmill.store.job_range import JobRange
from lexmill.wire.chunks import FORMAT, SMALL_BATCH
from lexmill.wire.solving import Solved
from lexmill.wire.status import Status

Argument = str | bytes | int


@cache
def source_of(name: str) -> str:
    parts = (Path(__file__).with_name("lua") / f"{part}.lua" for part in ("layout", "shared", name))
    return "\n".join(
        [f"local FORMAT, SMALL_BATCH = {FORMAT}, {SMALL_BATCH}", *(part.read_text("utf-8") for part in parts)]
    )


def milliseconds(time: timedelta) -> int:
    return int(time.total_seconds() * 1000)


class Opening(TypedDict, total=False):
    """What the first step of a submission says of its batch."""

    keep: int
    default_name: str
    stored_name: str
    default_sha256: str
    word_count: int
    words: bytes
    leaves_name: str
    leaves_sha256: str
    leave_count: int
    leaves: bytes
    streamed: bool
    window: int | None
    overflow: str | None


class Sealing(TypedDict):
    digest: str
    notes: str | None


class Member(NamedTuple):
    """A job that shares its chunk with strangers."""

    number: int
    is_cancelled: bool
    expires_at: bytes


class Reading(NamedTuple):
    state: BatchState
    live_workers: int
    redis_is_full: bool
    ranges: list[JobRange]
    member: Member | None


class Survey(NamedTuple):
    now_ms: int
    worker_reports: list[bytes]
    unfinished: dict[str, BatchState]
    redis_is_full: bool


class Scripts:
    """A script that declines raises `RefusedError`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._registered: dict[str, AsyncScript] = {}

    async def submit(
        self,
        batch: str,
        jobs: range,
        chunk: bytes | None,
        *,
        lease_ms: int,
        key: str | None = None,
        opening: Opening | None = None,
        sealing: Sealing | None = None,
        members: Sequence[str] = (),
        lexicon: WordList | None = None,
    ) -> tuple[str, BatchState]:
        """The batch that stands, which is an earlier one if that has the key. `lexicon` is one for this batch alone."""
        named: dict[str, Any] = {
            "batch": batch,
            "first": jobs.start,
            "last": jobs.stop - 1,
            "chunk": chunk,
            "lease": lease_ms,
            "key": key,
        }
        named |= {**(opening or {}), **(sealing or {}), "seal": bool(sealing)}
        if lexicon:
            named |= {"own_name": lexicon.name, "own_sha256": lexicon.key, "own_count": len(lexicon)}
            named["own_words"] = lexicon.pack()
        standing, state = await self._run("submit", members, **named)
        return standing.decode(), BatchState(state)

    async def read(
        self, batch: str, first: int | None, *, unsolved: bool, most_ranges: int, most_bytes: int
    ) -> Reading:
        state, workers, stalled, found, member = await self._run(
            "read", batch=batch, first=first, unsolved=unsolved, most_ranges=most_ranges, most_bytes=most_bytes
        )
        ranges = [
            JobRange(batch, int(start), last, Status(status.decode()), packed) for start, last, status, packed in found
        ]
        return Reading(BatchState(state), workers, bool(stalled), ranges, Member(*member) if member else None)

    async def weigh(self, batch: str) -> int:
        return int(await self._run("weigh", batch=batch))

    async def keep(self, batch: str, keep: timedelta) -> None:
        await self._run("keep", batch=batch, keep=milliseconds(keep))

    async def discard(self, batch: str, last: int) -> None:
        await self._run("discard", batch=batch, last=last)

    async def cancel(self, batch: str) -> None:
        await self._run("cancel", batch=batch)

    async def delete(self, batch: str) -> None:
        await self._run("delete", batch=batch)

    async def survey(self) -> Survey:
        now_ms, reports, found, stalled = await self._run("survey")
        return Survey(
            int(now_ms), reports, {batch.decode(): BatchState(state) for batch, state in found}, bool(stalled)
        )

    async def count_workers(self) -> int:
        return int(await self._run("count_workers"))

    async def claim(self, release: str, lease_ms: int, *, only_small: bool) -> str | None:
        task: bytes | None = await self._run("claim", release=release, lease=lease_ms, only_small=only_small)
        return task.decode() if task else None

    async def load(self, batch: str, first: int) -> tuple[bytes, BatchState] | None:
        found = await self._run("load", batch=batch, first=first)
        return (found[0], BatchState(found[1])) if found else None

    async def commit(self, batch: str, first: int, solved: Solved) -> bool:
        pieces = [part for piece in solved.segments + solved.rest for part in (piece.count, piece.packed)]
        counts = {"count": solved.count, "failed": solved.failed, "microseconds": round(solved.seconds * 1e6)}
        return bool(await self._run("commit", pieces, batch=batch, first=first, **counts))

    async def hand_back(self, task: str, delay_ms: int) -> None:
        await self._run("hand_back", task=task, delay=delay_ms)

    async def heartbeat(
        self, worker: str, lease_ms: int, report: bytes | None, tasks: Sequence[str] = (), *, stalled: bool = False
    ) -> None:
        await self._run("heartbeat", tasks, worker=worker, lease=lease_ms, report=report, stalled=stalled)

    async def name_lexicon(self, name: str, sha256: str | None = None, word_count: int = 0, words: bytes = b"") -> bool:
        return bool(await self._run("name_lexicon", name=name, sha256=sha256, word_count=word_count, words=words))

    async def list_lexicons(self) -> list[tuple[str, int, str]]:
        """Each one's name, count of words and hash."""
        return [
            (name.decode(), int(count), sha256.decode()) for name, sha256, count in await self._run("list_lexicons")
        ]

    async def fetch_lexicon(self, sha256: str) -> bytes:
        return bytes(await self._run("fetch_lexicon", sha256=sha256))

    async def _run(self, script: str, items: Sequence[Argument] = (), /, **named: object) -> Any:
        """An argument that is None or False is nil in Lua."""
        if script not in self._registered:
            self._registered[script] = self._connection.redis.register_script(source_of(script))
        given = {
            name: 1 if value is True else value
            for name, value in named.items()
            if value is not None and value is not False
        }
        arguments: list[Any] = [
            len(given) + 1,
            "prefix",
            self._connection.prefix,
            *(part for pair in given.items() for part in pair),
            *items,
        ]
        return await self._connection.call(lambda: self._registered[script](args=arguments))
