"""Showing what the queue says: in words on a terminal, and as JSON in a pipe."""

import sys
from collections.abc import Callable

import msgspec

from lexmill import Batch
from lexmill.limits import MIB
from lexmill.text.phrasing import counted
from lexmill.wire.reports import LexiconReport, QueueReport, StoredBatch
from lexmill.writers import Format
from lexmill_cli.drawing.columns import align
from lexmill_cli.output import Destination

MOST_BATCHES = 20


def print_report[T](report: T, describe: Callable[[T], str]) -> None:
    text = describe(report).encode() if sys.stdout.isatty() else msgspec.json.encode(report)
    Destination(None, Format.JSONL).write([text + b"\n"])


def describe_batch(batch: Batch) -> str:
    parts = [f"{batch.done:,} of {counted(batch.total, 'job')} done"]
    parts += [f"{batch.failed:,} failed"] if batch.failed else []
    parts += [f"{batch.cancelled:,} cancelled"] if batch.cancelled else []
    kept = f"; kept until {batch.expires_at:%Y-%m-%d %H:%M} UTC" if batch.expires_at else ""
    return f"{batch.id}  {batch.status}: {', '.join(parts)}{kept}"


def describe_stored(batches: list[StoredBatch]) -> str:
    rows = [
        (
            batch.id,
            batch.status,
            batch.total,
            batch.bytes,
            batch.expires_at and f"{batch.expires_at:%Y-%m-%d %H:%M} UTC",
        )
        for batch in batches
    ]
    return align(("batch", "status", "jobs", "bytes", "kept until"), rows) if rows else "Redis holds no batches."


def describe_queue(queue: QueueReport) -> str:
    memory = "not told" if queue.redis_memory is None else f"{queue.redis_memory / MIB:,.0f} MiB"
    memory += f" of {queue.redis_max_memory / MIB:,.0f} MiB" if queue.redis_max_memory else ""
    load = f"{counted(queue.queue_depth, 'job')} waiting, {queue.jobs_per_second:,.0f} a second."
    parts = [f"{load} Redis memory: {memory}."]
    workers = [
        (
            worker.name,
            worker.release,
            worker.busy,
            worker.processes,
            round(worker.jobs_per_second),
            sum(t.done + t.failed for t in worker.tallies),
        )
        for worker in queue.workers
    ]
    parts.append(
        align(("worker", "release", "busy", "of", "jobs/s", "jobs"), workers) if workers else "No worker is running."
    )
    batches = [
        (batch.id, batch.status, batch.done, batch.failed, batch.total) for batch in queue.batches[:MOST_BATCHES]
    ]
    parts.append(
        align(("batch", "status", "done", "failed", "total"), batches) if batches else "No batch is unfinished."
    )
    if len(queue.batches) > MOST_BATCHES:
        parts[-1] += f"\nand {len(queue.batches) - MOST_BATCHES:,} more"
    return "\n\n".join(parts)


def describe_lexicons(lexicons: list[LexiconReport]) -> str:
    rows = [(item.name, item.count, item.sha256[:12], "built in" if item.built_in else "") for item in lexicons]
    return align(("name", "words", "sha256", ""), rows)
