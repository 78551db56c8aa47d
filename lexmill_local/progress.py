"""A progress bar, which shows itself only in a terminal or a notebook, and only if the work takes a while."""

import html
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

lazy from rich import progress
lazy from rich.console import Console

DELAY_SECONDS = 0.7
REDRAW_SECONDS = 0.2

Advance = Callable[[int, int | None], None]
"""Takes the number of jobs finished, and the total if it is known."""

_in_use = threading.Lock()


class TerminalBar:
    """On stderr."""

    def __init__(self, label: str) -> None:
        self._bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            "{task.fields[jobs]}",
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=sys.stdout.isatty(),  # so that a loop's own prints do not run into the bar
        )
        self._task = self._bar.add_task(label, total=None, jobs="")
        self.show, self.remove = self._bar.start, self._bar.stop

    def advance(self, finished: int, total: int | None) -> None:
        self._bar.update(self._task, completed=finished, total=total, jobs=f"{finished:,} jobs")


class NotebookBar:
    """A plain <progress> element, which needs no widgets. Its place is taken at once, in the cell that runs."""

    def __init__(self, label: str) -> None:
        self._label, self._finished = label, 0
        self._total: int | None = None
        self._drawn_at: float | None = None
        self._display: Any = sys.modules["IPython.display"].display({"text/plain": ""}, raw=True, display_id=True)

    def show(self) -> None:
        self._drawn_at = time.monotonic()
        text = self._label + (f" {self._finished:,} jobs" if self._finished else "")
        share = f' value="{self._finished}" max="{self._total}"' if self._total and self._finished else ""
        self._display.update(
            {"text/plain": text, "text/html": f"<progress{share}></progress> {html.escape(text)}"}, raw=True
        )

    def advance(self, finished: int, total: int | None) -> None:
        self._finished, self._total = finished, total
        if self._drawn_at and time.monotonic() - self._drawn_at > REDRAW_SECONDS:
            self.show()

    def remove(self) -> None:
        self._display.update({"text/plain": ""}, raw=True)


def is_in_notebook() -> bool:
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


@contextmanager
def progress_bar(label: str, *, wanted: bool = True) -> Iterator[Advance]:
    """Work within other work, or beside it on another thread, gets no second bar."""
    can_show = is_in_notebook() or (sys.stderr and sys.stderr.isatty())
    if not (wanted and can_show and _in_use.acquire(blocking=False)):
        yield lambda finished, total: None
        return
    with ExitStack() as stack:
        stack.callback(_in_use.release)
        bar = NotebookBar(label) if is_in_notebook() else TerminalBar(label)
        showing = threading.Timer(DELAY_SECONDS, bar.show)
        showing.start()
        for step in (bar.remove, showing.join, showing.cancel):
            stack.callback(step)
        yield bar.advance
