"""The folders of compiled kernels and indexes. The cache only saves time, so no fault of it may fail a job."""

import fcntl
import hashlib
import os
import secrets
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import lexmill
from lexmill.errors import InputError
from lexmill.limits import MIB
from lexmill.system.folders import cache_folder, private_temp_folder
lazy from lexmill.system.settings import load_settings  # slow to import, and not needed once the cache is warm

DAY_SECONDS = 24 * 3600
UNUSED_SECONDS = 30 * DAY_SECONDS
MOST_INDEXES = 5000
TALLY_UNIT = 1 << 16
UNTRIMMED_SHARE = 1 / 128
SHARED_SOURCES = (
    "limits.py",
    "games/**/*.py",
    "games/**/*.toml",
    "lexicons/*.py",
    "lexicons/*.zst",
    "text/*.py",
    "wire/*.py",
)


@cache
def fingerprint() -> str:
    """A hash of all that an answer depends on. It names the release's folder."""
    shared = Path(lexmill.__file__).parent
    paths = sorted(Path(__file__).parent.rglob("*.py"))
    paths += [path for pattern in SHARED_SOURCES for path in sorted(shared.glob(pattern))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]


@cache
def writable_folder() -> Path | None:
    """This release's folder in the cache, or else in a temporary one. It is locked as in use until the process ends."""
    for root in (cache_folder, private_temp_folder):
        with suppress(OSError, InputError):
            folder = root() / "releases" / fingerprint()
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            with suppress(OSError):  # some network disks have no locks
                fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_SH | fcntl.LOCK_NB)
            os.utime(folder)
            return folder
    return None


def places_of(entry: str) -> list[Path]:
    """Where an entry may be. A prepared cache is read even if it cannot be written."""
    folders = dict.fromkeys([cache_folder() / "releases" / fingerprint(), writable_folder()])
    return [folder / entry for folder in folders if folder]


def mark_used(path: Path) -> None:
    with suppress(OSError):
        os.utime(path)


def store(entry: str, write: Callable[[Path], object]) -> None:
    """An entry appears only when whole, and replaces a damaged one. Processes that have the old one mapped keep it."""
    if not (folder := writable_folder()):
        return
    path = folder / entry
    partial = path.with_name(f"{path.name}.{secrets.token_hex(4)}.partial")
    with suppress(OSError):  # on a full disk, what was made stays in this process alone
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write(partial)
            shutil.rmtree(path, ignore_errors=True)
            partial.replace(path)
        finally:
            shutil.rmtree(partial, ignore_errors=True)
            partial.unlink(missing_ok=True)
    with suppress(OSError):  # another process is doing the same
        if is_time_to_trim(folder, size_of(path) + path.stat().st_size):
            trim(folder, keep=path)


@cache
def cap() -> int:
    return load_settings().cache_mb * MIB


def is_time_to_trim(own: Path, added: int) -> bool:
    """Trimming looks at every file, so it waits until a share of the cap has been added, by whichever processes."""
    with (own / "untrimmed").open("ab") as tally:  # a byte for each unit, after one that says it was ever trimmed
        is_overdue = tally.tell() == 0 or os.fstat(tally.fileno()).st_mtime < time.time() - DAY_SECONDS
        tally.write(bytes(1 + added // TALLY_UNIT))
        if is_due := is_overdue or tally.tell() * TALLY_UNIT > cap() * UNTRIMMED_SHARE:
            tally.truncate(1)
    return is_due


def trim(own: Path, keep: Path) -> None:
    """Remove idle releases after a month, and then what was used longest ago until the cache is within its caps."""
    idle = [folder for folder in own.parent.iterdir() if folder != own and not is_in_use(folder)]
    indexes = [path for path in own.parent.glob("*/indexes/*/*/") if path != keep and path.parents[2] not in idle]
    indexes.sort(key=last_used)
    too_many = set(indexes[:-MOST_INDEXES])
    excess = size_of(own.parent) - cap()
    for path in [*sorted(idle, key=last_used), *indexes]:
        is_stale = (path in idle or path.suffix == ".partial") and last_used(path) < time.time() - UNUSED_SECONDS
        if is_stale or ((excess > 0 or path in too_many) and path.suffix != ".partial"):
            excess -= size_of(path)
            shutil.rmtree(path)
            with suppress(OSError):
                path.parent.rmdir()


def is_in_use(folder: Path) -> bool:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    finally:
        os.close(descriptor)
    return False


def last_used(path: Path) -> float:
    return path.stat().st_mtime


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in files_in(folder))


def files_in(folder: Path) -> Iterator[Path]:
    return (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
