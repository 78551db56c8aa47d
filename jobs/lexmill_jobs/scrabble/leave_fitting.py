"""From the equities of random racks to the value of every leave.

A leave is worth what the racks that hold it gain over the mean rack. Most leaves are too rare to be measured, so a
small model is fitted to them all. Each then moves from the model's value towards its own, as far as its count allows.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from lexmill.games.scrabble.rules.tiles import BLANK, TileSet
from lexmill.limits import RACK_TILES
from lexmill_jobs.native.arrays import CodePoints, Flags, FloatArray, Int32Array, Int64Array, code_points
from lexmill_jobs.native.compiling import kernel
from lexmill_jobs.native.intrinsics import count_bits
from lexmill_jobs.scrabble.leaves import count_leaves
from lexmill_jobs.scrabble.rack import SUBSETS
from lexmill_jobs.scrabble.tiles import BLANK_CODE, Tiles, code_of, tile_record

LONGEST = RACK_TILES - 1
TRUSTED_COUNT = 250
"""At this count, a leave's own mean and the model are about as far from the truth, and weigh the same."""
RIDGE = 0.05
NO_FEATURE = 0


class LeaveFitter:
    def __init__(self, tiles: TileSet) -> None:
        self._tiles, self._tally = tiles, np.zeros((count_leaves(tiles), 2))
        leaves = all_leaves([*map(tiles.counts.__getitem__, tiles.alphabet), tiles.blanks])
        size = len(tiles.alphabet)
        terms = np.pad(tile_record(tiles)["leave_terms"][:, [*range(size), BLANK_CODE]], ((0, 0), (0, 1)))
        self._numbers = terms[np.arange(LONGEST), leaves].sum(axis=1)
        self._features = features_of(leaves, np.array([letter in tiles.vowels for letter in tiles.alphabet]))
        # Other engines write the blank first.
        marks = np.append(code_points(tiles.alphabet.upper() + BLANK), np.uint32(0))
        order = np.argsort(leaves != size, axis=1, kind="stable")
        self._names = marks[np.take_along_axis(leaves, order, axis=1)].view(f"U{LONGEST}")[:, 0]

    def add(self, racks: Sequence[str], equities: Sequence[float]) -> None:
        marks = code_points("".join(racks)).reshape(-1, RACK_TILES)
        add_racks(tile_record(self._tiles), marks, np.array(equities, np.float64), self._tally)

    def take_leaves(self) -> bytes:
        """Lines of `LEAVE,value`, from the racks that were added since it was last called."""
        counts, totals = self._tally[self._numbers].T
        means = totals / np.maximum(counts, 1) - self._tally[0, 1] / max(self._tally[0, 0], 1)
        trust = counts / (counts + TRUSTED_COUNT)
        size = int(self._features.max()) + 1
        products, sums = RIDGE * np.eye(size), np.zeros(size)
        add_up_products(self._features, trust, means, products, sums)
        modelled = np.linalg.solve(products, sums)[self._features].sum(axis=1)
        values = (modelled + trust * (means - modelled)).round(1) + 0.0
        self._tally[:] = 0
        return "".join(
            [f"{name},{value}\n" for name, value in zip(self._names.tolist(), values.tolist(), strict=True)]
        ).encode()


def all_leaves(counts: list[int]) -> Int64Array:
    """A sorted row for each that the set can make. The blank is the last tile, and one past it stands for none."""
    level, levels = np.zeros((1, 0), np.int64), []
    for size in range(1, LONGEST + 1):
        fitting = [
            (level <= tile).all(axis=1) & ((level == tile).sum(axis=1) < most) for tile, most in enumerate(counts)
        ]
        level = np.concatenate(
            [np.pad(level[fits], ((0, 0), (0, 1)), constant_values=tile) for tile, fits in enumerate(fitting)]
        )
        level = level[np.lexsort(level.T[::-1])]
        levels.append(np.pad(level, ((0, 0), (0, LONGEST - size)), constant_values=len(counts)))
    return np.concatenate(levels)


def features_of(leaves: Int64Array, is_vowel: Flags) -> Int32Array:
    """Each copy of each tile, each pair of different tiles, and the mix of vowels, consonants and blanks."""
    blank, none = len(is_vowel), len(is_vowel) + 1
    copies = [(leaves[:, :place] == leaves[:, [place]]).sum(axis=1) for place in range(LONGEST)]
    columns = [
        np.where(leaves[:, place] == none, NO_FEATURE, 1 + leaves[:, place] * LONGEST + copies[place])
        for place in range(LONGEST)
    ]
    first = 1 + none * LONGEST
    for one, other in combinations(range(LONGEST), 2):
        is_pair = (leaves[:, other] != none) & (copies[one] == 0) & (copies[other] == 0)
        columns.append(np.where(is_pair, first + leaves[:, one] * none + leaves[:, other], NO_FEATURE))
    vowels, blanks = np.append(is_vowel, [False, False])[leaves].sum(axis=1), (leaves == blank).sum(axis=1)
    mix = (blanks * RACK_TILES + vowels) * RACK_TILES + (leaves < blank).sum(axis=1)
    return np.array([*columns, first + none * none + mix], np.int32).T.copy()


@kernel
def add_racks(tiles: Tiles, racks: CodePoints, equities: FloatArray, tally: FloatArray) -> None:
    """Count each sorted rack, and its equity, towards each of its leaves."""
    numbers = np.zeros(SUBSETS, np.int64)
    for rack in range(len(racks)):
        for slot in range(RACK_TILES):
            symbol = tiles.symbol_of[racks[rack, slot]]
            code = BLANK_CODE if symbol < 0 else code_of(symbol)
            for others in range(1 << slot):
                numbers[others | (1 << slot)] = numbers[others] + tiles.leave_terms[count_bits(others), code]
        for number in numbers[:-1]:
            tally[number, 0] += 1
            tally[number, 1] += equities[rack]


@kernel
def add_up_products(
    features: Int32Array, weights: FloatArray, values: FloatArray, products: FloatArray, sums: FloatArray
) -> None:
    """The normal equations of weighted least squares."""
    for leave in range(len(features)):
        for one in features[leave]:
            if one != NO_FEATURE and weights[leave]:
                sums[one] += weights[leave] * values[leave]
                for other in features[leave]:
                    products[one, other] += weights[leave] * (other != NO_FEATURE)
