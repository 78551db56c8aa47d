from rich.text import Text

from lexmill.games.kinds import KINDS
from lexmill.games.scrabble.rules.board import COLUMNS, EMPTY, SIZE, parse_place, play
from lexmill.games.scrabble.rules.tiles import tile_set
from lexmill.wire.result_line import Fields
from lexmill_cli.drawing.console import console

PREMIUMS = {
    ".": (" · ", "grey50"),
    "d": ("2l ", "grey23 on light_sky_blue1"),
    "t": ("3l ", "white on blue"),
    "D": ("2w ", "grey23 on pink1"),
    "T": ("3w ", "white on red3"),
}
OLD_TILE, NEW_TILE = "bold black on wheat1", "bold black on green3"


def draw_moves(job: Fields, result: Fields) -> None:
    before = after = "".join(job["board"])
    for best in result["line" if "line" in result else "moves"][:1]:
        after = play(before, parse_place(best["at"]), best["word"]) if best["at"] else before
    premiums = "".join(tile_set(job["tiles"]).premiums)
    console.print("   " + "".join(f" {column} " for column in COLUMNS).rstrip(), style="dim")
    for row in range(SIZE):
        line = Text.assemble((f"{row + 1:2} ", "dim"))
        for square in range(row * SIZE, (row + 1) * SIZE):
            if after[square] == EMPTY:
                line.append(*PREMIUMS[premiums[square] if console.color_system else "."])
            else:
                is_new = before[square] == EMPTY
                line.append(f"[{after[square]}]" if is_new else f" {after[square]} ", NEW_TILE if is_new else OLD_TILE)
        console.print(line)
    summary, *listed = KINDS[job["kind"]].text(result)
    console.print(f"\n{summary}", style="bold")
    for move in listed:
        console.print(f"  {move}")
