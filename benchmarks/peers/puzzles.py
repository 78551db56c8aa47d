"""The puzzle makers that people use today. As a program, it makes a book's word searches from a CSV file of themes."""

import csv
import sys
from multiprocessing import Pool
from pathlib import Path

LADDER_SIZES = {"min_word_length": 4, "max_word_length": 4, "min_chain_length": 5, "max_chain_length": 7}
"""Chains of 5 to 7 words have 4 to 6 steps."""


def ladder_maker(number: int, seed: int):
    """With its word graph built, which it does at the first puzzle."""
    import reasoning_gym

    puzzles = reasoning_gym.create_dataset("word_ladder", size=number, seed=seed, **LADDER_SIZES)
    puzzles[0]
    return lambda: list(puzzles)


def save_word_search(row: list[str], path: Path) -> None:
    from word_search_generator import WordSearch

    _, size, *words = row
    WordSearch(",".join(words), level=3, size=int(size)).save(path, solution=True)


def main(themes: str, folder: str, processes: str) -> None:
    _, *rows = csv.reader(Path(themes).read_text().splitlines())
    with Pool(int(processes)) as pool:
        pool.starmap(save_word_search, [(row, Path(folder, f"{number}.pdf")) for number, row in enumerate(rows)])


if __name__ == "__main__":
    main(*sys.argv[1:])
