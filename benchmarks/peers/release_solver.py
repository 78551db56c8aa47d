"""Run by the last release's Python, with files of WORDS and JOBS. It solves them for each line that it reads."""

import gc
import sys
from collections import deque
from pathlib import Path

from jobs.engine import SLICE_JOBS, answer_jobs
from jobs.lexicon.shelf import Shelf

from lexmill.models.validation import parse_jobs
from lexmill.solving import BatchLexicons
from lexmill.words import WordList

words, texts = WordList.of("timed", Path(sys.argv[1]).read_text().split()), Path(sys.argv[2]).read_bytes().splitlines()
shelf = Shelf(BatchLexicons(words.name, words.sha256), lambda _: words.pack())
assert isinstance(first := next(answer_jobs(parse_jobs(texts[:1]), shelf)), bytes), first
gc.freeze()
gc.set_threshold(50_000)
print("Ready", flush=True)
for _ in sys.stdin:
    for start in range(0, len(texts), SLICE_JOBS):
        deque(answer_jobs(parse_jobs(texts[start : start + SLICE_JOBS]), shelf), 0)
    print("Done", flush=True)
