"""Which font holds each letter, and how wide text is in it.

DejaVu Sans ships with Lexmill. A letter that it lacks is sought in the TrueType fonts that fontconfig knows.
"""

import subprocess
import threading
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont, shapeStr

from lexmill.text.letters import JOINERS, MAY_JOIN, split_cells

FAMILY = "DejaVu Sans"
CAPITAL_HEIGHT = 0.73
"""As a share of the size of the type."""
FONT_FILES = {False: "DejaVuSans.ttf", True: "DejaVuSans-Bold.ttf"}
REGULAR_WEIGHT, BOLD_WEIGHT = 80, 200

in_use = threading.RLock()
"""ReportLab's fonts are shared by the whole process, and serve one thread at a time."""


class Run(NamedTuple):
    """Text in one font and one direction, as it is drawn from left to right."""

    font: str
    glyphs: str
    width: float  # at a size of 1


class InstalledFont(NamedTuple):
    is_slanted: bool
    weight: int
    path: str
    number: int  # in a collection
    spans: list[range]


@cache
def load(path: str, number: int = 0) -> Any:
    with in_use:
        font = TTFont(f"{path}#{number}", path, subfontIndex=number)
        pdfmetrics.registerFont(font)
    return font


@cache
def own_font(is_bold: bool) -> Any:
    return load(str(Path(__file__).with_name("fonts") / FONT_FILES[is_bold]))


def load_own() -> None:
    for is_bold in FONT_FILES:
        own_font(is_bold)


@cache
def installed_fonts() -> list[InstalledFont]:
    layout = "%{slant}\t%{weight}\t%{file}\t%{index}\t%{charset}\n"
    command = ["fc-list", "--format", layout, ":fontformat=TrueType:color=false:variable=false"]
    try:
        listed = subprocess.run(command, capture_output=True, text=True, errors="surrogateescape", check=False).stdout
    except OSError:  # there is no fontconfig
        return []
    fonts = []
    for line in listed.splitlines():
        with suppress(ValueError):
            slant, weight, path, number, charset = line.split("\t")
            ends = [span.split("-") for span in charset.split()]
            spans = [range(int(span[0], 16), int(span[-1], 16) + 1) for span in ends]
            fonts.append(InstalledFont(slant != "0", int(weight), path, int(number), spans))
    return fonts


def holds(font: Any, cell: str) -> bool:
    return all(font.face.charToGlyph.get(ord(point)) for point in JOINERS.sub("", cell))


@lru_cache(maxsize=1 << 14)
def font_for(cell: str, is_bold: bool) -> Any | None:
    for font in (own_font(is_bold), own_font(False)):
        if holds(font, cell):
            return font
    weight = BOLD_WEIGHT if is_bold else REGULAR_WEIGHT
    holders = [font for font in installed_fonts() if any(ord(cell[0]) in span for span in font.spans)]
    for holder in sorted(
        holders, key=lambda font: (font.is_slanted, abs(font.weight - weight), font.path, font.number)
    ):
        with suppress(TTFError, OSError):  # its licence may forbid embedding
            if holds(font := load(holder.path, holder.number), cell):
                return font
    return None


def missing_letter(text: str) -> str | None:
    """The first that no font holds."""
    cells = () if text.isascii() else split_cells(text)
    return next((cell for cell in cells if font_for(cell, False) is None), None)


@lru_cache(maxsize=1 << 14)
def runs_of(text: str, is_bold: bool) -> tuple[Run, ...]:
    own = own_font(is_bold)
    if text.isascii() or (not MAY_JOIN.search(text) and holds(own, text)):
        return (Run(own.fontName, text, own.stringWidth(text, 1)),)
    cells = split_cells(text)
    directions = directions_of([unicodedata.bidirectional(cell[0]) for cell in cells])
    styles = [(font_for(cell, is_bold), is_leftward) for cell, is_leftward in zip(cells, directions, strict=True)]
    runs = [
        shaped("".join(cell for cell, _ in run), font)
        for (font, _), run in groupby(zip(cells, styles, strict=True), key=lambda pair: pair[1])
    ]
    return tuple(reversed(runs) if any(directions) else runs)


def directions_of(classes: list[str]) -> list[bool]:
    """Whether each cell runs leftward. In a line with such a script, all do but other scripts' words and numbers."""
    is_leftward = any(name in ("R", "AL") for name in classes)
    strong = [place for place, name in enumerate(classes) if name in ("R", "AL", "L", "EN", "AN")]
    directions = [is_leftward] * len(classes)
    for place, following in zip(strong, [*strong[1:], None], strict=False):
        if classes[place] not in ("R", "AL"):
            stop = following if following and classes[following] not in ("R", "AL") else place + 1
            directions[place:stop] = [False] * (stop - place)
    return directions


def shaped(text: str, font: Any | None) -> Run:
    if font is None:  # a browser may yet have one
        return Run(own_font(False).fontName, text, len(split_cells(text)))
    with in_use:
        glyphs = shapeStr(text, font.fontName, 1, force=True)
    places = getattr(glyphs, "__shapeData__", None)
    width = sum(place.x_advance for place in places) / 1000 if places else font.stringWidth(glyphs, 1)
    return Run(font.fontName, glyphs, width)


def width_of(text: str, size: float, is_bold: bool = False) -> float:
    return size * sum(run.width for run in runs_of(text, is_bold))
