"""Word lists that jobs can name."""

from typing import Annotated

import anyio
import msgspec
from fastapi import APIRouter, Path, Request
from pydantic import BaseModel

from lexmill import limits
from lexmill.errors import InputError
from lexmill.lexicons.word_list import WordList, normalize_word
from lexmill.readers.word_list import word_list_in
from lexmill.store.lexicons import changeable
from lexmill.web import schema
from lexmill.web.context import context_of
from lexmill.web.faults import may_answer
from lexmill.web.uploads import sent_file

router = APIRouter(tags=["lexicons"])

Name = Annotated[str, Path(description="1 to 64 letters, digits, `_` or `-`.", examples=["club"])]


class StoredLexicon(BaseModel):
    name: str
    count: int
    sha256: str
    built_in: bool


class AddedLexicon(StoredLexicon):
    notes: list[str]


@router.get("/lexicons")
async def list_lexicons(request: Request) -> list[StoredLexicon]:
    """The built-in lexicons, and those that have been added."""
    return [StoredLexicon(**msgspec.structs.asdict(report)) for report in await context_of(request).client.lexicons()]


@router.put("/lexicons/{name}", responses=may_answer(404, 413, 415), openapi_extra=schema.WORDS_BODY)
async def add_lexicon(request: Request, name: Name, encoding: str = "") -> AddedLexicon:
    """Store a word list under a name, in place of any that has it. Batches already submitted keep their words."""
    context, name = context_of(request), changeable(name)
    limit = min(context.upload_bytes, limits.WORD_LIST_BYTES)
    async with sent_file(request, limit, context.threads, {"encoding": encoding}, "the word list") as file:
        data = await anyio.to_thread.run_sync(file.read, limit, limiter=context.threads)

    def read() -> WordList:
        return word_list_in(data, file.name, file.encoding)

    words = await anyio.to_thread.run_sync(read, limiter=context.word_list_readers)
    report = await context.client.add_lexicon(name, words)
    context.words.forget()
    return AddedLexicon(**msgspec.structs.asdict(report), notes=list(words.notes))


@router.delete("/lexicons/{name}", status_code=204, responses=may_answer(404))
async def remove_lexicon(request: Request, name: Name) -> None:
    """Forget a name."""
    context = context_of(request)
    if normalize_word(name) == normalize_word(context.lexicon or ""):
        raise InputError(f"{context.lexicon!r} is this server's usual lexicon, and cannot be removed through it")
    await context.client.remove_lexicon(name)
    context.words.forget()
