"""Showing what the queue says: in words on a terminal, and as JSON in a pipe."""

import sys
from collections.abc import Callable
from typing import TypeVar

import msgspec

from lexmill import Batch
from lexmill.phrasing import counted
from lexmill.writers import Format
from lexmill_cli.output import Destination

T = TypeVar("T")


def print_report(report: T, describe: Callable[[T], str]) -> None:
    text = describe(report).encode() if sys.stdout.isatty() else msgspec.json.encode(report)
    Destination(None, Format.JSONL).write([text + b"\n"])


def describe_batch(batch: Batch) -> str:
    parts = [f"{batch.done:,} of {counted(batch.total, 'job')} done"]
    parts += [f"{batch.failed:,} failed"] if batch.failed else []
    parts += [f"{batch.cancelled:,} cancelled"] if batch.cancelled else []
    kept = f"; kept until {batch.expires_at:%Y-%m-%d %H:%M} UTC" if batch.expires_at else ""
    return f"{batch.id}  {batch.status}: {', '.join(parts)}{kept}"
