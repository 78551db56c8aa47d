"""Grid puzzles as a user would solve them without Lexmill."""

from bisect import bisect_right
from functools import cache
from itertools import accumulate

from ahocorasick_rs import AhoCorasick, Implementation

BOGGLE_SCORES = {5: 2, 6: 3, 7: 5}


@cache
def line_slices(rows: int, cols: int) -> tuple[list[slice], list[str], list[int]]:
    """Each line of a grid as a slice of its cells, its direction, and where it starts in the joined text."""
    lines = [(row * cols, 1, cols, "E") for row in range(rows)] + [(col, cols, rows, "S") for col in range(cols)]
    for row, col in [(0, col) for col in range(cols)] + [(row, 0) for row in range(1, rows)]:
        length = min(rows - row, cols - col)
        lines += [(row * cols + col, cols + 1, length, "SE"), (row * cols + cols - 1 - col, cols - 1, length, "SW")]
    slices = [slice(start, start + step * (length - 1) + 1, step) for start, step, length, _ in lines]
    return slices, [line[3] for line in lines], list(accumulate((line[2] + 1 for line in lines), initial=0))


class GridText:
    """All the lines in one string, forwards and then backwards."""

    def __init__(self, grid: list[str]) -> None:
        self._cols, cells = len(grid[0]), "".join(grid).lower()
        self._slices, self._directions, self._starts = line_slices(len(grid), self._cols)
        forward = "\n".join([cells[line] for line in self._slices]) + "\n"
        self.text = forward + forward[::-1]

    def hit(self, word: str, at: int) -> dict:
        is_backward = 2 * at >= len(self.text)
        at = len(self.text) - 1 - at if is_backward else at
        number = bisect_right(self._starts, at) - 1
        line, direction = self._slices[number], self._directions[number]
        start = line.start + (at - self._starts[number]) * line.step
        end = start + (len(word) - 1) * (-line.step if is_backward else line.step)
        direction = {"E": "W", "S": "N", "SE": "NW", "SW": "NE"}[direction] if is_backward else direction
        return {
            "word": word,
            "start": divmod(start, self._cols),
            "end": divmod(end, self._cols),
            "direction": direction,
        }


def search_with_find(job: dict) -> dict:
    grid, found = GridText(job["grid"]), []
    for word in job["words"]:
        at = -1
        while (at := grid.text.find(word, at + 1)) >= 0:
            found.append(grid.hit(word, at))
    return {"found": found}


def search_with_automaton(job: dict, automaton: AhoCorasick | None = None) -> dict:
    grid, words = GridText(job["grid"]), job["words"]
    matches = (automaton or AhoCorasick(words)).find_matches_as_indexes(grid.text, overlapping=True)
    return {"found": [grid.hit(words[word], at) for word, at, _ in sorted(matches)]}


class Scanner:
    """`str.find` for each word of a lexicon is hundreds of times slower, so only the automaton is timed."""

    def __init__(self, words: list[str]) -> None:
        self._words = [word for word in words if len(word) >= 3]
        self._automaton = AhoCorasick(self._words, implementation=Implementation.DFA)

    def solve(self, job: dict) -> dict:
        return search_with_automaton({"grid": job["grid"], "words": self._words}, self._automaton)


class BoggleTrie:
    def __init__(self, words: list[str]) -> None:
        self._root = {}
        for word in words:
            node = self._root
            for letter in word:
                node = node.setdefault(letter, {})
            node[""] = word

    def solve(self, job: dict) -> dict:
        grid, found = job["grid"], {}

        def visit(row: int, col: int, node: dict, path: list) -> None:
            for letter in "qu" if grid[row][col] == "q" else grid[row][col]:
                if not (node := node.get(letter)):
                    return
            path = [*path, (row, col)]
            if len(node.get("", "")) >= 3:
                found.setdefault(node[""], path)
            for r in range(max(row - 1, 0), min(row + 2, len(grid))):
                for c in range(max(col - 1, 0), min(col + 2, len(grid[0]))):
                    if grid[r][c] in node and (r, c) not in path:
                        visit(r, c, node, path)

        for row in range(len(grid)):
            for col in range(len(grid[0])):
                visit(row, col, self._root, [])
        scores = {word: BOGGLE_SCORES.get(len(word), 1 if len(word) < 5 else 11) for word in found}
        words = [
            {"word": word, "score": scores[word], "path": found[word]}
            for word in sorted(found, key=lambda w: (-scores[w], w))
        ]
        return {"count": len(words), "score": sum(scores.values()), "words": words}
