"""A slow, plain move generator: it tries every word at every place. It shares no code with the real one."""

import itertools
from collections import Counter

SIZE = 15
LETTER_FACTORS, WORD_FACTORS = {"d": 2, "t": 3}, {"D": 2, "T": 3}


def run(tiles, square, step):
    """The squares of the unbroken line of tiles through a square."""
    row, col = square
    while (row - step[0], col - step[1]) in tiles:
        row, col = row - step[0], col - step[1]
    line = ((row + n * step[0], col + n * step[1]) for n in itertools.count())
    return list(itertools.takewhile(tiles.__contains__, line))


def points(tiles, new, squares, tile_set):
    total, factor = 0, 1
    for row, col in squares:
        premium = tile_set.premiums[row][col] if (row, col) in new else "."
        tile = tiles[row, col]
        total += 0 if tile.islower() else tile_set.values[tile.lower()] * LETTER_FACTORS.get(premium, 1)
        factor *= WORD_FACTORS.get(premium, 1)
    return total * factor


def all_moves(board, rack, words, tile_set):
    old = {(r, c): tile for r, row in enumerate(board) for c, tile in enumerate(row) if tile != "."}
    moves = []
    for word, is_down, row, col in itertools.product(words, (False, True), range(SIZE), range(SIZE)):
        step = (1, 0) if is_down else (0, 1)
        squares = [(row + n * step[0], col + n * step[1]) for n in range(len(word))]
        if len(word) < 2 or max(squares[-1]) >= SIZE:
            continue
        if any(old.get(square, letter).lower() != letter for square, letter in zip(squares, word, strict=True)):
            continue
        new = {square: letter for square, letter in zip(squares, word, strict=True) if square not in old}
        if not new or len(new) > len(rack) or run(old | new, squares[0], step) != squares:
            continue
        crosses = [line for square in new if len(line := run(old | new, square, step[::-1])) > 1]
        is_connected = (crosses or len(new) < len(word)) if old else ((7, 7) in new and not is_down)
        if not is_connected or (is_down and len(new) == 1 and crosses):
            continue
        if any("".join((old | new)[square] for square in line).lower() not in words for line in crosses):
            continue
        for spelling in itertools.product(*((letter.upper(), letter) for letter in new.values())):
            used = Counter("?" if tile.islower() else tile for tile in spelling)
            if used <= Counter(rack):
                tiles = old | dict(zip(new, spelling, strict=True))
                score = sum(points(tiles, new, line, tile_set) for line in [squares, *crosses])
                score += tile_set.bingo_bonus if len(new) == 7 else 0
                leave = "".join(sorted((Counter(rack) - used).elements(), key=lambda tile: (tile == "?", tile)))
                moves.append((-score, is_down, row, col, "".join(tiles[square] for square in squares), leave))
    return [
        {
            "at": f"{chr(65 + col)}{row + 1}" if is_down else f"{row + 1}{chr(65 + col)}",
            "word": word,
            "score": -score,
            "leave": leave,
        }
        for score, is_down, row, col, word, leave in sorted(moves)
    ]
