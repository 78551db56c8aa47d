"""Seeded jobs, of the sort that users bring."""

import random
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import cycle, islice
from typing import NamedTuple

import lexmill
from benchmarks.harness import Bench
from benchmarks.peers.ladders import LADDER_LENGTHS, WordGraph
from lexmill.games.scrabble.rules.board import EMPTY_BOARD, parse_place, play, rows_of, write_cgp
from lexmill.games.scrabble.rules.tiles import tile_set
from lexmill.lexicons.word_list import WordList

BAG = "".join(letter * count for letter, count in tile_set("english").counts.items())


@cache
def largest_components(words: WordList) -> dict[int, list[str]]:
    graph = WordGraph(words.words)
    return {length: graph.largest_component(length) for length in LADDER_LENGTHS}


def ladders(bench: Bench, count: int, kind: str = "ladder") -> list[dict]:
    """Both ends come from the largest component, so every job needs a real search."""
    chance, components = random.Random(bench.seed), list(largest_components(bench.words).values())
    pairs = (chance.choices(words, k=2) for words in chance.choices(components, k=count))
    return [{"kind": kind, "start": start, "end": end} for start, end in pairs]


def racks(bench: Bench, count: int, blanks: int = 0, **fields: object) -> list[dict]:
    chance = random.Random(bench.seed)
    drawn = ("".join(chance.sample(BAG, 7 - blanks)) + "?" * blanks for _ in range(count))
    return [{"kind": "scrabble", "letters": letters, **fields} for letters in drawn]


def grids(bench: Bench, count: int, kind: str, side: int, words: int = 0) -> list[dict]:
    """Random letters. Half of any sought words are written into the grid."""
    chance, jobs = random.Random(bench.seed), []
    pool = [word for word in bench.words.words if 4 <= len(word) <= 10 and word != word[::-1]]
    for _ in range(count):
        cells, sought = chance.choices(BAG, k=side * side), chance.sample(pool, words)
        for word in sought[::2]:
            step, last = chance.choice([1, side, side + 1]), side - len(word)
            start = chance.randint(0, last) * side + chance.randint(0, last)
            cells[start : start + step * len(word) : step] = chance.choice([word, word[::-1]])
        grid = ["".join(cells[start : start + side]) for start in range(0, len(cells), side)]
        jobs.append({"kind": kind, "grid": grid} | ({"words": sought} if words else {}))
    return jobs


class Played(NamedTuple):
    board: str
    rack: str
    in_bag: int
    cgp: str
    move: dict


def self_play(bench: Bench) -> Iterator[Played]:
    """The turns of game after game, in which both players choose by equity. A game is left at its first pass."""
    chance = random.Random(bench.seed)
    while True:
        bag, board, scores = chance.sample((BAG + "??").upper(), len(BAG) + 2), EMPTY_BOARD, [0, 0]
        racks = ["".join(bag.pop() for _ in range(7)) for _ in range(2)]
        while racks[1]:
            cgp = write_cgp(board, racks[0], scores).replace("/ ", f"/{racks[1]} ")
            move = lexmill.solve({"kind": "scrabble.best", "cgp": cgp}, lexicon=bench.lexicon).result.move
            if move is None:
                break
            yield Played(board, racks[0], len(bag), cgp, move.model_dump())
            rack = move.leave + "".join(bag.pop() for _ in range(min(7 - len(move.leave), len(bag))))
            if move.at:
                board = play(board, parse_place(move.at), move.word)
            else:
                bag = chance.sample([*bag, *move.word], len(bag) + len(move.word))
            racks, scores = [racks[1], rack], [scores[1], scores[0] + move.score]


def positions(bench: Bench, count: int, wanted: Callable[[Played], object] = bool) -> list[Played]:
    return list(islice(filter(wanted, self_play(bench)), count))


def endgames(bench: Bench, count: int) -> list[Played]:
    return positions(bench, count, lambda played: not played.in_bag)


def board_jobs(bench: Bench, kind: str, count: int) -> list[dict]:
    """Some hundreds of positions, again and again. The kinds that take seconds get a small effort."""
    seeds = range(bench.seed, bench.seed + count)
    if kind in ("scrabble.selfplay", "scrabble.sample"):
        return [{"kind": kind, "games": 2, "seed": seed} for seed in seeds]
    if kind == "scrabble.endgame":
        return [{"kind": kind, "cgp": one.cgp, "effort": 1000} for one in islice(cycle(endgames(bench, 50)), count)]
    turns = islice(cycle(positions(bench, min(count, 500), lambda played: played.move["at"])), count)
    if kind == "scrabble.check":
        return [
            {
                "kind": kind,
                "board": rows_of(one.board),
                "rack": one.rack,
                "at": one.move["at"],
                "word": one.move["word"],
            }
            for one in turns
        ]
    return [
        {"kind": kind, "cgp": one.cgp} | ({"iterations": 10} if kind == "scrabble.simulate" else {}) for one in turns
    ]


def of_kind(bench: Bench, kind: str, count: int) -> list[dict]:
    if kind.startswith("scrabble."):
        return board_jobs(bench, kind, count)
    chance, words = random.Random(bench.seed), [job["start"] for job in ladders(bench, min(count, 20_000))]
    word = partial(chance.choice, words)
    match kind:
        case "ladder" | "ladder.any" | "ladder.all":
            return ladders(bench, count, kind)
        case "scrabble":
            return racks(bench, count)
        case "puzzle" | "puzzle.scan" | "puzzle.boggle":
            return grids(bench, count, kind, 4 if kind == "puzzle.boggle" else 15, 20 if kind == "puzzle" else 0)
    fields = {
        "ladder.check": lambda: {"ladder": [word() for _ in range(6)]},
        "ladder.hamming": lambda: {"a": word(), "b": word()},
        "ladder.components": lambda: {"length": chance.choice(LADDER_LENGTHS)},
        "ladder.generate": lambda: {"length": 5, "steps": 5, "seed": chance.randrange(10**9)},
        "lexicon.info": dict,
        "lexicon.search": lambda: {"contains": word()[:3], "limit": 20},
        "puzzle.generate": lambda: {"words": [word() for _ in range(15)], "seed": chance.randrange(10**9)},
    }.get(kind, lambda: {"word": word()})
    return [{"kind": kind, **fields()} for _ in range(count)]
