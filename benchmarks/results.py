"""What the suites measure, as it is kept in results.json."""

from pathlib import Path

import msgspec

PATH = Path(__file__).with_name("results.json")
RATIO_HEADER = ("work", "against", "Lexmill", "peer", "speed-up")


class Ratio(msgspec.Struct, tag=True, omit_defaults=True):
    """Seconds for each job, ours and a peer's, from the same run."""

    work: str
    against: str
    ours: float
    theirs: float
    target: float | None = None

    @property
    def speed_up(self) -> float:
        return self.theirs / self.ours

    @property
    def cells(self) -> list[str]:
        return [self.work, self.against, duration(self.ours), duration(self.theirs), f"{rounded(self.speed_up)}×"]

    @property
    def is_missed(self) -> bool:
        return self.speed_up < (self.target or 0)


class Figure(msgspec.Struct, tag=True):
    """A row of measurements that are no ratio."""

    cells: list[str]

    @classmethod
    def of(cls, *cells: object) -> Figure:
        return cls(list(map(str, cells)))


class Table(msgspec.Struct):
    """One run of one suite."""

    command: str
    machine: str
    header: tuple[str, ...]
    rows: list[Ratio | Figure]

    @property
    def ratios(self) -> list[Ratio]:
        return [row for row in self.rows if isinstance(row, Ratio)]


def load(path: Path = PATH) -> dict[str, Table]:
    return msgspec.json.decode(path.read_bytes(), type=dict[str, Table]) if path.exists() else {}


def save(name: str, table: Table, path: Path) -> None:
    """Beside the other tables in the file."""
    path.write_bytes(msgspec.json.format(msgspec.json.encode(load(path) | {name: table}), indent=1) + b"\n")


def rounded(number: float, digits: int = 3) -> str:
    return f"{float(f'{number:.{digits}g}'):,.10g}"


def duration(seconds: float) -> str:
    units = (("s", 1), ("ms", 1e-3), ("µs", 1e-6))
    unit, size = next(((unit, size) for unit, size in units if seconds >= size), ("ns", 1e-9))
    return f"{rounded(seconds / size)} {unit}"


def megabytes(size: float) -> str:
    return f"{size / 1e6:.0f} MB"


def markdown_row(cells: list[str] | tuple[str, ...]) -> str:
    return f"| {' | '.join(cells)} |"


def markdown_head(header: tuple[str, ...]) -> str:
    return f"{markdown_row(header)}\n{'|---' * len(header)}|"
