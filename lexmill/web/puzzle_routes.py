"""Reading word searches and lists of words as people type them."""

from contextlib import suppress
from typing import Annotated

import anyio
from fastapi import APIRouter, Query, Request
from pydantic import BaseModel

from lexmill import limits
from lexmill.errors import InputError
from lexmill.readers.notes import Notes
from lexmill.readers.puzzle_file import grids_of, parse_puzzles, parse_sought_words
from lexmill.readers.puzzle_layouts.lines import Puzzle
from lexmill.readers.puzzle_layouts.words import MOST_SAMPLED
from lexmill.readers.text import decode
from lexmill.web import schema
from lexmill.web.context import context_of
from lexmill.web.faults import may_answer
from lexmill.web.uploads import FileName, sent_file

router = APIRouter(tags=["puzzles"], responses=may_answer(413, 415))


class ListedWords(BaseModel):
    words: list[str]
    notes: list[str]
    fits_puzzle: bool
    """Whether most of the words stand in the puzzle that was given."""


@router.post("/puzzles/read", openapi_extra=schema.PUZZLE_BODY)
async def read_puzzles(request: Request, encoding: str = "", name: FileName = "") -> list[Puzzle]:
    """The grids and words of a word-search file, ready to be sent as `puzzle` jobs."""
    threads = context_of(request).threads
    async with sent_file(request, limits.JOB_BYTES, threads, {"encoding": encoding}, name or "the puzzle") as file:

        def read() -> list[Puzzle]:
            return parse_puzzles(decode(file.read(limits.JOB_BYTES), file.name, file.encoding), file.name)

        return await anyio.to_thread.run_sync(read, limiter=threads)


@router.post("/puzzles/words", openapi_extra=schema.WORDS_BODY)
async def read_words(
    request: Request,
    encoding: str = "",
    name: FileName = "",
    puzzle: Annotated[str, Query(description="A word search, whose grid tells a phrase from two words.")] = "",
) -> ListedWords:
    """The words or phrases of a list, without its bullets, numbers and heading."""
    threads, options = context_of(request).threads, {"encoding": encoding, "puzzle": puzzle}
    async with sent_file(request, limits.JOB_BYTES, threads, options, name or "the list") as file:

        def read() -> ListedWords:
            grids, notes = grids_of([]), Notes(file.name)
            with suppress(InputError):  # then there is no grid to go by
                grids = grids_of(parse_puzzles(file.options["puzzle"], "the puzzle"))
            words = parse_sought_words(decode(file.read(limits.JOB_BYTES), file.name, file.encoding), grids, notes)
            sample = words[: min(grids.most_searches, MOST_SAMPLED)]
            fits = 2 * sum(len(word) > 1 and grids.holds(word) for word in sample) >= len(sample)
            return ListedWords(words=words, notes=notes.sentences(), fits_puzzle=fits)

        return await anyio.to_thread.run_sync(read, limiter=threads)
