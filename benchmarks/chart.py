"""Draw docs/speed-ups.svg from the tables in docs/performance.md:  python -m benchmarks.chart"""

import re
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

DOCS = Path(__file__).parents[1] / "docs"
SECTIONS = ("File to file", "Solvers", "Scrabble", "Making puzzles")
INK, BAR = "#26221b", "#1c6b57"


def read_rows() -> list[tuple[str, float]]:
    """A label and the first speed-up of each row."""
    rows = []
    for section in (DOCS / "performance.md").read_text().split("\n## ")[1:]:
        for line in section.splitlines() if section.startswith(SECTIONS) else ():
            if ratio := re.search(r"\| ([\d.]+)×", line):
                work, against = (cell.strip().replace("`", "") for cell in line.split("|")[1:3])
                rows.append((f"{work}, against {against.partition(',')[0]}", float(ratio[1])))
    return rows


def main() -> None:
    labels, speed_ups = zip(*read_rows(), strict=True)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "lexmill", "font.size": 9, "text.color": INK}):
        figure = Figure((9, 0.26 * len(labels) + 0.8), layout="constrained")
        axes = figure.subplots()
        bars = axes.barh(labels, [speed_up - 1 for speed_up in speed_ups], left=1, color=BAR, height=0.66)
        axes.bar_label(bars, [f"{speed_up:g}×" for speed_up in speed_ups], padding=4)
        axes.set(
            xscale="log",
            xlim=(1, 2 * max(speed_ups)),
            ylim=(len(labels) - 0.4, -0.6),
            xlabel="times as fast as the peer",
        )
        axes.xaxis.set_major_formatter("{x:g}×")
        axes.spines[["top", "right"]].set_visible(False)
        figure.savefig(DOCS / "speed-ups.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
