"""What every suite shares: the settings of a run, timing and servers."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from lexmill.games.kinds import KINDS
from lexmill.lexicons.word_list import WordList
from tests.support.processes import LEXMILL, RedisServer, Service, address_of

CORES = len(os.sched_getaffinity(0))
RUNS = 3


@dataclass(frozen=True)
class Bench:
    words: WordList
    words_path: Path
    seed: int
    scale: float
    folder: Path
    kinds: tuple[str, ...] = tuple(KINDS)

    def count(self, full: int) -> int:
        return max(int(full * self.scale), 1)

    @property
    def lexicon(self) -> str | WordList:
        return "english" if self.words.name == "english" else self.words

    @property
    def lexicon_option(self) -> list[str]:
        return ["--lexicon", "english" if self.words.name == "english" else str(self.words_path)]


def in_turn(*works: Callable[[], object], runs: int = RUNS, outputs: Sequence[Path] = ()) -> list[float]:
    """Each one's best time. They alternate, so that a slow spell of the machine falls on all alike.

    `outputs` are the files that they write, in order.
    """

    def once(number: int) -> float:
        if outputs:
            clear_away(outputs[number])
        return timed(works[number])

    return list(map(min, zip(*(list(map(once, range(len(works)))) for _ in range(runs)), strict=True)))


def clear_away(output: Path) -> None:
    """So that no run is charged for the disk's work on the gigabytes that the last one wrote."""
    output.unlink(missing_ok=True)
    os.sync()


def timed(work: Callable[[], object], repeats: int = 1) -> float:
    """The best of some runs: what slows a run down is other processes, not the work."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def run(*command: object, **environment: str) -> bytes:
    return subprocess.run(
        list(map(str, command)), check=True, stdout=subprocess.PIPE, env=os.environ | environment
    ).stdout


def peak_memory(*command: object) -> int:
    """The most that a command's own process ever holds, in bytes."""
    process, peak = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL), 0
    while process.poll() is None:
        peak = max(peak, memory_field(process.pid, "VmHWM"))
        time.sleep(0.02)
    assert process.returncode == 0
    return peak


def memory_field(pid: int, name: str) -> int:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next((int(line.split()[1]) * 1024 for line in lines if line.startswith(f"{name}:")), 0)


@contextmanager
def redis_server(*options: object) -> Iterator[RedisServer]:
    with tempfile.TemporaryDirectory() as folder:
        server = RedisServer(folder, *options)
        try:
            yield server
        finally:
            server.kill()


@contextmanager
def service(command: list[object], ready: str = "", **environment: str) -> Iterator[Service]:
    with tempfile.TemporaryDirectory() as folder:
        started = Service(command, Path(folder) / "log", **environment)
        try:
            yield started.wait_for_log(ready)
        finally:
            started.kill()


@contextmanager
def web_server(url: str, *options: object) -> Iterator[httpx.Client]:
    with (
        service([*LEXMILL, "serve", "--port", 0, "--redis", url, *options]) as started,
        httpx.Client(base_url=address_of(started), timeout=600, trust_env=False) as http,
    ):
        yield http


def stand_in(url: str, solver: str, **environment: str):
    return service([sys.executable, "-m", "tests.support.stand_ins", url, 1, solver], **environment)


def worker(url: str, processes: int = CORES, program: list[object] = LEXMILL):
    return service([*program, "worker", "--redis", url, "--processes", processes], "Ready for work")
