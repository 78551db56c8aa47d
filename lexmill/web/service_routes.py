"""Health, metrics, and what the page needs to know."""

from collections.abc import Iterator
from typing import Literal

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector
from pydantic import BaseModel

from lexmill.games.scrabble.rules.tiles import TILE_SET_NAMES, tile_set
from lexmill.lexicons.leaves import BUILT_IN_LEAVES
from lexmill.web import schema
from lexmill.web.context import context_of
from lexmill.wire.reports import QueueReport

router = APIRouter(tags=["service"])


class Health(BaseModel):
    status: Literal["ok"] = "ok"
    workers: int


@router.get("/healthz", openapi_extra={"security": []})
async def check_health(request: Request) -> Health:
    """Whether Redis answers, and how many workers are alive."""
    return Health(workers=await context_of(request).client.live_workers())


class QueueMetrics(Collector):
    def __init__(self, queue: QueueReport) -> None:
        self._queue = queue

    def collect(self) -> Iterator[Metric]:
        queue = self._queue
        gauges = {
            "queue_depth": ("Jobs that have no result yet.", queue.queue_depth),
            "oldest_waiting_seconds": ("Age of the oldest batch with a chunk unsolved.", queue.oldest_wait_seconds),
            "batches_unfinished": ("Batches that are queued or running.", len(queue.batches)),
            "workers_alive": ("Workers with a recent heartbeat.", len(queue.workers)),
            "workers_wanted": ("The number of workers to scale to.", queue.workers_wanted),
            "solvers": ("Solver processes of those workers.", sum(worker.processes for worker in queue.workers)),
            "solvers_busy": ("Solver processes that hold a chunk.", sum(worker.busy for worker in queue.workers)),
            "redis_memory_bytes": ("Memory that Redis uses.", queue.redis_memory),
            "redis_max_memory_bytes": ("Redis's maxmemory.", queue.redis_max_memory),
        }
        for name, (meaning, value) in gauges.items():
            if value is not None:
                yield GaugeMetricFamily(f"lexmill_{name}", meaning, value)
        jobs = CounterMetricFamily(
            "lexmill_jobs", "Jobs finished by each live worker.", labels=["worker", "kind", "status"]
        )
        for worker in queue.workers:
            for tally in worker.tallies:
                jobs.add_metric([worker.name, tally.kind or "unknown", "done"], tally.done)
                jobs.add_metric([worker.name, tally.kind or "unknown", "failed"], tally.failed)
        yield jobs


@router.get("/metrics", response_class=Response, responses=schema.METRICS)
async def read_metrics(request: Request) -> Response:
    """For Prometheus. They describe the whole queue, so any one server will do."""
    registry = CollectorRegistry()
    registry.register(QueueMetrics(await context_of(request).client.status()))
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)


class TileChoice(BaseModel):
    values: dict[str, int]
    premiums: list[str]
    count: int
    has_leaves: bool


class Choices(BaseModel):
    lexicons: list[str]
    tiles: dict[str, TileChoice]


@router.get("/choices")
async def list_choices(request: Request) -> Choices:
    """The lexicons and tile sets that jobs can name."""
    return Choices(
        lexicons=[lexicon.name for lexicon in await context_of(request).client.lexicons()],
        tiles={
            tiles.name: TileChoice(
                values=tiles.values,
                premiums=tiles.premiums,
                count=sum(tiles.counts.values()) + tiles.blanks,
                has_leaves=tiles.name in BUILT_IN_LEAVES,
            )
            for tiles in map(tile_set, TILE_SET_NAMES)
        },
    )
