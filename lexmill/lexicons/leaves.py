"""The values of leaves, in the one form in which they are stored."""

from functools import cache
from pathlib import Path

from lexmill.lexicons.word_list import WordList

BUILT_IN_LEAVES = ("english", "wwf")
"""The tile sets that have them."""


class Leaves(WordList):
    """Lines of `LEAVE,value`, in capitals and with up to three decimals. They are stored and indexed as words are."""


@cache
def built_in_leaves(tiles: str) -> WordList:
    return Leaves.unpack(tiles, Path(__file__).with_name(f"{tiles}-leaves.csv.zst").read_bytes())


def no_leaves(tiles: str) -> str:
    return (
        f"the {tiles} tiles have no leaves, which equity needs; make them with "
        f"`lexmill leaves train --tiles {tiles} --lexicon FILE -o leaves.csv`, and give --leaves leaves.csv"
    )
