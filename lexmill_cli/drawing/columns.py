"""Plain text in aligned columns."""

from collections.abc import Sequence

from lexmill.text.phrasing import printable


def align(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Numbers go to the right of their column, and None is left blank."""
    columns = []
    for name, *cells in zip(header, *rows, strict=True):
        texts = [name, *map(text_of, cells)]
        pad = str.rjust if any(isinstance(cell, int | float) for cell in cells) else str.ljust
        width = max(map(len, texts))
        columns.append([pad(text, width) for text in texts])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))


def text_of(cell: object) -> str:
    if isinstance(cell, int | float):
        return f"{cell:,}" if isinstance(cell, int) else f"{cell:,.1f}"
    return "" if cell is None else printable(str(cell))
