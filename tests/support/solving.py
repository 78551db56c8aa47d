"""The solvers, called in the test's own process."""

import json
from contextlib import nullcontext

from lexmill.games.outcome import parse_outcome
from lexmill.lexicons.word_list import WordList
from lexmill.wire.chunks import Chunk, unpack_segment
from lexmill.wire.result_line import split_lines
from lexmill.wire.solving import Assignment, BatchLexicons
from lexmill_jobs.engine import Engine


class Host:
    def __init__(self, word_lists):
        self._packed = {words.key: words for words in word_lists}

    def fetch_lexicon(self, sha256):
        return self._packed[sha256].pack()

    def taking_long(self):
        pass

    def preparing(self, note):
        return nullcontext()


def as_word_list(words):
    return words if isinstance(words, WordList) else WordList.of("test", words)


def outcomes(jobs, words=None, check_models=True, leaves=None, **named):
    """The result line of each job (a dict, or raw bytes), on the lexicon `words` if given.

    Every line is also held to its kind's model: nothing missing, nothing extra, nothing coerced.
    """
    named = {name: as_word_list(listed) for name, listed in named.items()}
    default = [] if words is None else [as_word_list(words)]
    lexicons = BatchLexicons(named={name: listed.key for name, listed in named.items()})
    for listed in default:
        lexicons.default_name, lexicons.default_sha256 = listed.name, listed.key
    if leaves:
        lexicons.leaves_name, lexicons.leaves_sha256 = leaves.name, leaves.sha256
    engine = Engine(Host([*default, *named.values(), *([leaves] if leaves else [])]))
    entries = [job if isinstance(job, bytes) else json.dumps(job).encode() for job in jobs]
    waiting, lines = [Chunk(entries, list(range(1, len(entries) + 1))).pack()], []
    while waiting:
        solved = engine.solve(Assignment("test", len(lines) + 1, waiting.pop(0), lexicons))
        lines += [line for segment in solved.segments for line in split_lines(unpack_segment(segment.packed))]
        waiting[:0] = [piece.packed for piece in solved.rest]
    for line in lines if check_models else ():
        assert json.dumps(parse_outcome(line).model_dump(mode="json", exclude_unset=True)) == json.dumps(
            json.loads(line)
        )
    return [json.loads(line) for line in lines]


def results(jobs, words=None, **named):
    lines = outcomes(jobs, words, **named)
    assert [line["error"] for line in lines if line["error"]] == []
    return [line["result"] for line in lines]


def solve(kind, on=None, **fields):
    return results([{"kind": kind, **fields}], on)[0]


def error_of(kind, on=None, **fields):
    (line,) = outcomes([{"kind": kind, **fields}], on)
    assert line["status"] == "failed"
    return line["error"]["code"], line["error"]["message"]
