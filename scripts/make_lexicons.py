"""Make the built-in word lists in lexmill/lexicons/ from their published sources.

Needs `npm` and Debian's `scowl` package:  python scripts/make_lexicons.py
"""

import json
import re
import subprocess
import tarfile
import tempfile
from pathlib import Path

from lexmill.words import WordList, built_in_path

SCOWL = Path("/usr/share/dict/scowl")
SCOWL_LISTS = [f"{spelling}-words.{size}" for spelling in ("english", "american") for size in (10, 20, 35)]
NOT_WORDS = {"ao", "sj", "ua", "uk"}
# Words that `cuss` rates as only sometimes profane, or leaves out, and that no family puzzle should hold.
ALSO_OFFENSIVE = """bastard bitch bitched bitches bitching bitchy cock dike jackasses penis pussies pussy
queer rape raped raping rapist tit"""
LICENSES = built_in_path("english").with_name("licenses")


def read_npm_package(name: str, version: str, member: str) -> str:
    """One file of a package. Its licence is saved on the way."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "pack", "--silent", f"{name}@{version}"], cwd=folder, check=True)
        with tarfile.open(Path(folder) / f"{name}-{version}.tgz") as archive:
            (LICENSES / f"{name}.txt").write_bytes(archive.extractfile("package/license").read())
            return archive.extractfile(f"package/{member}").read().decode()


def main() -> None:
    LICENSES.mkdir(exist_ok=True)
    listed = json.loads(read_npm_package("an-array-of-english-words", "2.0.0", "index.json"))
    english = {word for word in listed if len(word) > 1} - NOT_WORDS

    ratings = read_npm_package("cuss", "2.2.0", "index.js")
    offensive = set(re.findall(r"^  '?([a-z]{3,})'?: 2,?$", ratings, re.MULTILINE))
    offensive |= set(ALSO_OFFENSIVE.split())
    offensive |= {word + "s" for word in offensive if not word.endswith("s")} & english

    everyday = {word for name in SCOWL_LISTS for word in (SCOWL / name).read_text("utf-8").split()}
    (LICENSES / "scowl.txt").write_bytes(Path("/usr/share/doc/scowl/copyright").read_bytes())

    lists = {"english": english, "common": everyday & english - offensive, "offensive": offensive}
    for name, words in lists.items():
        built_in_path(name).write_bytes(WordList.of(name, words).pack(level=19))
        print(f"{name}: {len(words):,} words")


if __name__ == "__main__":
    main()
