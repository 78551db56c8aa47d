"""MAGPIE, a Scrabble engine in C, through its command line. It is on the PATH, with `data` beside its `bin`."""

import re
import shutil
import subprocess
from pathlib import Path

from benchmarks.harness import timed
from lexmill.lexicons.word_list import WordList

NAME = "NWLtimed"
"""MAGPIE tells the tiles from how a lexicon's name begins."""
ITS_LEAVES = "TWL98"
ABSENT = "no `magpie` is on the PATH, or it has no `data` folder beside its `bin`"


def find_data() -> Path | None:
    program = shutil.which("magpie")
    return data if program and (data := Path(program).resolve().parents[1] / "data").is_dir() else None


class Magpie:
    """On one thread and with its word map, in a folder of its own."""

    def __init__(self, data: Path, words: WordList, folder: Path) -> None:
        self._folder, self._lexica = folder, folder / "data" / "lexica"
        self._lexica.mkdir(parents=True)
        for part in ("layouts", "letterdistributions", "strategy"):
            (folder / "data" / part).symlink_to(data / part)
        shutil.copy(data / "lexica" / f"{ITS_LEAVES}.klv2", self._lexica / f"{NAME}.klv2")
        playable = (word.upper() for word in words.words if 2 <= len(word) <= 15 and word.isascii())
        (self._lexica / f"{NAME}.txt").write_text("".join(f"{word}\n" for word in playable))
        for form in ("text2kwg", "text2wordmap"):
            self._call("convert", form, NAME, "english")

    def add_leaves(self, name: str, text: bytes) -> None:
        (self._lexica / f"{name}.csv").write_bytes(text)
        self._call("convert", "csv2klv", name, "english")

    def run(self, commands: list[str], settings: str = "") -> str:
        word_map = "" if "-wmp" in settings else "-wmp true"
        usual = f"set -lex {NAME} {word_map} -threads 1 -savesettings false -mode sync {settings}"
        return self._call(*usual.split(), commands="".join(f"{command}\n" for command in commands))

    def time(self, commands: list[str], settings: str = "", repeats: int = 3) -> tuple[float, str]:
        """The seconds that the commands take, without loading, and what they print."""
        printed: list[str] = []
        seconds = timed(lambda: printed.append(self.run(commands, settings)), repeats)
        return seconds - timed(lambda: self.run([], settings), 3), printed[0]

    def _call(self, *arguments: str, commands: str = "") -> str:
        done = subprocess.run(["magpie", *arguments], input=commands, capture_output=True, text=True, cwd=self._folder)
        assert not done.returncode, done.stderr
        assert not re.search(r"\(error \d+\)", done.stdout + done.stderr), (done.stdout + done.stderr)[-500:]
        return done.stdout
