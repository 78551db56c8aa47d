"""Make the docs' tables, the README's figures and the chart from results.json:  python -m benchmarks.report"""

import re
from pathlib import Path

lazy from matplotlib import rc_context  # which the tests of the docs do without
lazy from matplotlib.figure import Figure

from benchmarks import results
from benchmarks.results import Ratio, Table, markdown_head, markdown_row, rounded

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "docs" / "performance.md", ROOT / "docs" / "measurements.md"]
BLOCK = re.compile(r"(<!-- measured: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)

HEADLINES = [
    (
        "a million ladders, file to file through Redis",
        "arq, saq and dramatiq, with a task for each job",
        "files",
        "ladders; (arq|saq|dramatiq)",
    ),
    ("the same", "a script on both cores, with networkit, orjson and no queue", "files", "ladders; a script"),
    ("a million racks, likewise", "such a script with a dict of sorted letters", "files", "racks; a script"),
    ("a book of 100 word searches, to PDF", "word-search-generator on both cores", "puzzles", "a book.*every core"),
    ("word searches", "the faster of `str.find` and ahocorasick_rs", "solvers", r"`puzzle(\.scan)?`"),
    (
        "Scrabble moves, self-play and simulation",
        "MAGPIE, an engine in C",
        "magpie",
        r"\.(best|moves|self|sim)(?!.*no CGP)",
    ),
    ("Scrabble endgames", "the same", "magpie", "endgame"),
]
"""What a row of the README says, the suite that it comes from, and a pattern for that suite's `work; against`."""
CHARTED = ("files", "solvers", "magpie", "puzzles")
INK, BAR, LOSS = "#26221b", "#1c6b57", "#b3452f"


def ratios_of(suite: str, tables: dict[str, Table]) -> list[Ratio]:
    return next(table for name, table in tables.items() if name.startswith(f"{suite} on ")).ratios


def headlines(tables: dict[str, Table]) -> str:
    lines = [markdown_head(("work", "against", "times as fast"))]
    for work, against, suite, pattern in HEADLINES:
        found = [row.speed_up for row in ratios_of(suite, tables) if re.search(pattern, f"{row.work}; {row.against}")]
        span = dict.fromkeys(rounded(speed_up, 2) for speed_up in (min(found), max(found)))
        lines.append(markdown_row([work, against, " to ".join(span)]))
    return "\n".join(lines)


def block_for(name: str, tables: dict[str, Table]) -> str:
    if name == "headlines":
        return headlines(tables)
    if name == "machine":
        return (
            f"The machine is a virtual one with {', or '.join(sorted({table.machine for table in tables.values()}))}."
        )
    table = tables[name]
    rows = [markdown_row(row.cells) for row in table.rows]
    return "\n".join([markdown_head(table.header), *rows, "", f"<sub>`python -m benchmarks {table.command}`</sub>"])


def with_current_figures(page: str) -> str:
    tables = results.load()
    return BLOCK.sub(lambda block: f"{block[1]}\n{block_for(block[2], tables)}\n\n{block[3]}", page)


def draw_chart(tables: dict[str, Table]) -> None:
    rows = [row for suite in CHARTED for row in ratios_of(suite, tables) if (row.target or 0) >= 2]
    labels, speed_ups = (
        [f"{row.work}, against {row.against}".replace("`", "") for row in rows],
        [row.speed_up for row in rows],
    )
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "lexmill", "font.size": 9, "text.color": INK}):
        figure = Figure((9, 0.22 * len(labels) + 0.8), layout="constrained")
        axes = figure.subplots()
        colours = [BAR if speed_up >= 1 else LOSS for speed_up in speed_ups]
        axes.barh(labels, [speed_up - 1 for speed_up in speed_ups], left=1, color=colours, height=0.66)
        for place, speed_up in enumerate(speed_ups):
            axes.text(1.12 * max(speed_up, 1), place, f"{rounded(speed_up)}×", va="center")
        axes.set(
            xscale="log",
            xlim=(0.8 * min(1, *speed_ups), 3 * max(speed_ups)),
            ylim=(len(labels) - 0.4, -0.6),
            xlabel="times as fast as the peer",
        )
        axes.xaxis.set_major_formatter("{x:g}×")
        axes.spines[["top", "right"]].set_visible(False)
        figure.savefig(ROOT / "docs" / "speed-ups.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(with_current_figures(path.read_text()))
    draw_chart(results.load())
