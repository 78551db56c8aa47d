"""Seeded jobs, of the sort that users bring."""

import random
from functools import cache

from benchmarks.harness import Bench
from benchmarks.peers.ladders import WordGraph
from lexmill.tiles import tile_set
from lexmill.words import WordList

BAG = "".join(letter * count for letter, count in tile_set("english").counts.items())
LADDER_LENGTHS = range(4, 9)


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
