"""A batch's state hash, as the scripts return it."""

from datetime import UTC, datetime

import msgspec

from lexmill.wire.reports import Batch
from lexmill.wire.solving import BatchLexicons
from lexmill.wire.status import Status


class BatchState:
    def __init__(self, flat: list[bytes]) -> None:
        texts = [part.decode() for part in flat]
        self._fields = dict(zip(texts[::2], texts[1::2], strict=True))

    @property
    def created_at_ms(self) -> int:
        return int(self._fields["created_at"])

    @property
    def moved(self) -> int:
        """How many of the first results are no longer in Redis."""
        return int(self._fields.get("moved", 0))

    @property
    def overflow(self) -> str | None:
        return self._fields.get("overflow")

    @property
    def window_share(self) -> float:
        """How full of results its window is. Above 1, its jobs wait."""
        return int(self._fields.get("result_bytes", 0)) / int(self._fields["window"]) if "window" in self._fields else 0

    @property
    def seconds_left(self) -> float:
        """What its unsolved jobs will take one solver, going by the solved ones; 0 until there are any."""
        finished = int(self._fields["done"]) + int(self._fields["failed"])
        return (
            int(self._fields.get("microseconds", 0)) / 1e6 / max(finished, 1) * (int(self._fields["total"]) - finished)
        )

    def report(self, batch_id: str) -> Batch:
        fields = self._fields
        total, done, failed = int(fields["total"]), int(fields["done"]), int(fields["failed"])
        status = Status(fields.get("ended") or ("running" if "release" in fields else "queued"))
        return Batch(
            id=batch_id,
            status=status,
            total=total,
            done=done,
            failed=failed,
            cancelled=total - done - failed if status is Status.CANCELLED else 0,
            last_progress_at=time_of(fields.get("last_progress_at")),
            expires_at=time_of(fields.get("expires_at")),
            releases=list(dict.fromkeys(fields.get("releases", "").split())),
            notes=msgspec.json.decode(fields.get("notes", "[]"), type=list[str]),
        )

    def lexicons(self) -> BatchLexicons:
        fields = self._fields
        named = {key.removeprefix("lexicon:"): fields[key] for key in fields if key.startswith("lexicon:")}
        return BatchLexicons(
            fields.get("default_name"),
            fields.get("default_sha256"),
            named,
            fields.get("leaves_name"),
            fields.get("leaves_sha256"),
        )


def time_of(milliseconds: str | bytes | None) -> datetime | None:
    return datetime.fromtimestamp(int(milliseconds) / 1000, UTC) if milliseconds else None
