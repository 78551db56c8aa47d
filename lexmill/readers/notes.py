"""What a reader left out or assumed. Each line of a file is used, or fails, or is named here."""

import logging
from dataclasses import dataclass, field

from lexmill.text.phrasing import quote

MOST_NOTES, MOST_SPANS = 200, 40

log = logging.getLogger("lexmill")


@dataclass
class NotedLines:
    """Some lines of a file, in order, in bounded memory."""

    first_text: str
    spans: list[list[int]] = field(default_factory=list)
    count: int = 0
    _last: int = 0

    def add(self, number: int) -> None:
        self.count += number != self._last
        self._last = number
        if self.spans and 0 <= number - self.spans[-1][1] <= 1:
            self.spans[-1][1] = number
        elif len(self.spans) < MOST_SPANS:
            self.spans.append([number, number])

    def describe(self, unit: str) -> str:
        places = ", ".join(str(first) if first == last else f"{first} to {last}" for first, last in self.spans)
        if self.count == 1:
            return f"{unit} {places} ({self.first_text})"
        more = " and later ones" if self._last > self.spans[-1][1] else ""
        return f"{self.count:,} {unit}s ({places}{more}; the first is {self.first_text})"


@dataclass
class Notes:
    name: str
    """The file, and the sheet if it has sheets."""
    unit: str = "line"
    _notes: dict[tuple[str, str, str], NotedLines | None] = field(default_factory=dict)

    def of_sheet(self, title: str) -> Notes:
        """Notes that go to the same list."""
        return Notes(f"{self.name}, sheet {quote(title)}", "row", self._notes)

    def place(self, number: int) -> str:
        return f"{self.name}, {self.unit} {number}"

    def add(self, sentence: str) -> None:
        self._notes[self.name, self.unit, sentence] = None

    def about(self, number: int, text: str, sentence: str) -> None:
        """Lines with the same sentence share one note, and stand in it where it has `{}`."""
        key = (self.name, self.unit, sentence)
        if (lines := self._notes.get(key)) is None:
            lines = self._notes[key] = NotedLines(quote(text.strip()))
        lines.add(number)

    def leave_out(self, number: int, text: str, as_what: str) -> None:
        self.about(number, text, f"left out {{}} as {as_what}")

    def sentences(self) -> list[str]:
        sentences = [
            f"{name}: {sentence.replace('{}', lines.describe(unit), 1) if lines else sentence}."
            for (name, unit, sentence), lines in self._notes.items()
        ]
        rest = len(sentences) - MOST_NOTES
        return sentences[:MOST_NOTES] + [f"{self.name}: there are {rest:,} more notes like these."] * (rest > 0)

    def publish(self) -> list[str]:
        """The sentences, which are also logged, and so reach a command's terminal."""
        sentences = self.sentences()
        for sentence in sentences:
            log.warning("%s", sentence)
        return sentences
