"""Whole Scrabble jobs, from their text to their results, against MAGPIE on one core and fresh positions."""

import gc
import re
from collections import deque
from statistics import fmean, median

import msgspec

import lexmill
from benchmarks import workloads
from benchmarks.harness import Bench, timed
from benchmarks.peers.magpie import ABSENT, Magpie, find_data
from benchmarks.results import Figure, Ratio
from lexmill.wire.chunks import gather
from lexmill_jobs.time_slice import solve_slice
from lexmill_local.solve import finder_for

ENDGAME_SECONDS = 4
ENDGAME = re.compile(r"Endgame \(depth: (\d+), time: ([\d.]+)s.*\n.*\n(?:pass|\S+ \S+ \d+)(?: \(.*?\))? +(-?\d+)")


def time_whole_jobs(bench: Bench, jobs: list[dict], repeats: int = 3) -> float:
    """As a worker's solver does them: validated, solved and written as result lines."""
    finder, chunks = finder_for(bench.lexicon, None, ()), list(gather(enumerate(map(msgspec.json.encode, jobs), 1)))

    def solve(chunk) -> None:
        while chunk:
            chunk = chunk[(done := solve_slice("timed", 1, chunk, finder)).count :]
            done.lines()

    solve(chunks[0][:1])
    gc.freeze()  # as a solver process does
    return timed(lambda: deque(map(solve, chunks), 0), repeats) / len(jobs)


def turns_a_game(printed: str) -> float:
    return float(re.search(r"Turns per Game: ([\d.]+)", printed)[1])


def games_and_moves(bench: Bench, magpie: Magpie):
    games = bench.count(2000)
    seconds, printed = magpie.time([f"autoplay games {games} -seed {bench.seed}"])
    ours = time_whole_jobs(bench, [{"kind": "scrabble.selfplay", "games": games, "seed": bench.seed}]) / games
    yield Ratio("`scrabble.selfplay`, a game", "MAGPIE", ours, seconds / games, 2)

    # Its `gen` prints the board, which takes longer than finding a move. So a best move is timed in its own games.
    turn = seconds / (games * turns_a_game(printed))
    cgps = [one.cgp for one in workloads.positions(bench, bench.count(5000))]

    def each(*commands: str, settings: str = "") -> float:
        return magpie.time([line for cgp in cgps for line in (f"cgp {cgp}", *commands)], settings)[0] / len(cgps)

    ours = time_whole_jobs(bench, [{"kind": "scrabble.best", "cgp": cgp} for cgp in cgps])
    yield Ratio("`scrabble.best`, from a CGP", "MAGPIE, with the CGP", ours, (whole := each() + turn), 2)
    yield Ratio("`scrabble.best`, from a CGP", "MAGPIE, a turn with no CGP", ours, turn, 2)

    printing = each("gen", settings="-r1 best -r2 best -numplays 1") - whole
    listing = "-r1 all -r2 all -s1 score -s2 score -numplays 100000 -maxnumdplays 1"
    theirs = min(each("gen", settings=f"{listing} -wmp {is_on}") for is_on in ("true", "false")) - printing
    ours = time_whole_jobs(bench, [{"kind": "scrabble.moves", "cgp": cgp, "limit": None} for cgp in cgps])
    yield Ratio("`scrabble.moves`, all of them from a CGP", "MAGPIE, with the CGP", ours, theirs, 2)


def simulations(bench: Bench, magpie: Magpie):
    cgps = [one.cgp for one in workloads.positions(bench, bench.count(600), lambda one: one.in_bag >= 14)[::31]]
    commands = [command for cgp in cgps for command in (f"cgp {cgp}", "gen", "sim")]
    settings = "-numplays 10 -plies 2 -iterations 5000 -minplayiterations 500 -scondition none -sr rr -threshold none"
    seconds, printed = magpie.time(commands, settings, repeats=1)
    theirs = seconds / sum(map(int, re.findall(r"Iters: +(\d+)", printed)))
    ours = time_whole_jobs(bench, [{"kind": "scrabble.simulate", "cgp": cgp, "iterations": 500} for cgp in cgps], 1)
    yield Ratio("`scrabble.simulate`, one move's iteration of 2 plies", "MAGPIE", ours / 5000, theirs, 2)


def endgames(bench: Bench, magpie: Magpie):
    """Those that MAGPIE solves in its time are compared, by the times that it reports."""
    cgps = [one.cgp for one in workloads.endgames(bench, bench.count(60))]
    commands = [command for cgp in cgps for command in (f"cgp {cgp}", "endgame")]
    found = ENDGAME.findall(magpie.run(commands, f"-eplies 25 -etlim {ENDGAME_SECONDS} -ttfraction 0.01 -hr false"))
    ours, theirs, only_ours = [], [], 0
    for cgp, (depth, seconds, value) in zip(cgps, found, strict=True):
        job = {"kind": "scrabble.endgame", "cgp": cgp}
        result = lexmill.solve(job, lexicon=bench.lexicon).result
        if depth == "25" and float(seconds) < ENDGAME_SECONDS:
            assert not result.exact or result.value == int(value), cgp
            ours += [(time_whole_jobs(bench, [job], 1), result.exact)]
            theirs += [float(seconds)]
        else:
            only_ours += result.exact
    times, exact = zip(*ours, strict=True)
    work = f"`scrabble.endgame`, the {len(ours)} of {len(cgps)} that MAGPIE solves"
    yield Ratio(f"{work}: the mean", "MAGPIE", fmean(times), fmean(theirs), 2)
    yield Ratio(f"{work}: the median", "MAGPIE", median(times), median(theirs), 2)
    yield Figure.of(f"Lexmill is exact on {sum(exact)} of those, and on {only_ours} of the others", *[""] * 4)


def measure(bench: Bench):
    if not (data := find_data()):
        yield Figure.of(f"Not measured: {ABSENT}", *[""] * 4)
        return
    magpie = Magpie(data, bench.words, bench.folder)
    for suite in (games_and_moves, simulations, endgames):
        yield from suite(bench, magpie)
