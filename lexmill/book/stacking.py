"""Putting blocks together: one under another, and side by side over as many pages as they need."""

from collections.abc import Iterable, Iterator

from lexmill.book.marks import Block, Lines, Mark, Page, Placed

GAP = 14.0


def stacked(*parts: Block | float) -> Block:
    """Blocks of one width, and the gaps between them."""
    marks: list[Mark] = []
    y = width = 0.0
    for part in parts:
        if isinstance(part, Block):
            marks += [lowered(mark, y) for mark in part.marks] if y else part.marks
            width = max(width, part.width)
        y += part.height if isinstance(part, Block) else part
    return Block(width, y, marks)


def lowered(mark: Mark, by: float) -> Mark:
    if isinstance(mark, Lines):
        return Lines([(x, y + by, end_x, end_y + by) for x, y, end_x, end_y in mark.ends])
    return type(mark)(mark[0], mark[1] + by, *mark[2:])


def column_width(width: float, columns: int) -> float:
    return (width - GAP * (columns - 1)) / columns


def flow(header: Block, blocks: Iterable[Block], height: float, gap: float = GAP) -> Iterator[Page]:
    """Each page has the header, and under it rows of blocks. Every block fits on a page by itself."""
    page, top = [Placed(0, 0, header)], header.height
    x = bottom = 0.0
    for block in blocks:
        if x + block.width > header.width + 0.01 or top + block.height > height + 0.01:
            x, top = 0, max(top, bottom + gap)
        if top + block.height > height + 0.01 and page[1:]:
            yield page
            page, top, bottom = [Placed(0, 0, header)], header.height, 0
        page.append(Placed(x, top, block))
        x, bottom = x + block.width + GAP, max(bottom, top + block.height)
    if page[1:]:
        yield page
