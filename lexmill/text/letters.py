"""The one rule for letters: what a cell is, and how a word is read in a grid."""

import re
import string
import unicodedata
from collections.abc import Container, Sequence
from functools import cache, lru_cache

lazy import regex  # slow to load, and ASCII does without

INVISIBLE = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]")
"""Soft hyphens, zero-width spaces and direction marks, which come along with pasted text."""
JOINERS = re.compile("[\u034f\u200c\u200d\ufe00-\ufe0f]")
"""These shape how a cell is drawn, but make no other letter of it."""
STYLED = re.compile("[\u00a0\u2000-\u200a\u202f\u3000\uff01-\uff9f\U0001d400-\U0001d7ff]+")
"""Spaces and letters of another width or typeface."""
LIGATURES = re.compile("[\u0132\u0133\u01c4-\u01cc\ufb00-\ufdf9\ufe70-\ufefc]+")

MAY_JOIN = re.compile("[^\x00-\u02ff\u0370-\u0482\u048a-\u052f\u1e00-\u1fff\u2010-\u2027]")
"""All but Latin, Greek and Cyrillic letters and punctuation, which are each a cell alone."""

GAPS = " \t\u00a0-\u2010\u2011"
APOSTROPHES = "'’"
OTHER_PUNCTUATION = string.punctuation + "´ʻʼ©®™"
ACCENT = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u0652]")
"""Of Latin, Greek, Cyrillic, Hebrew and Arabic. The vowel signs of scripts such as Devanagari are no accents."""
MOST_ACCENTS = 8
PLAIN_FORMS = {"ß": "ss", "ı": "i", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ħ": "h"}
"""For the letters that Unicode does not take apart."""


def as_seen(text: str) -> str:
    """Pasted text as its reader sees it, with accents composed. A ligature stays, since it may be a cell."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", STYLED.sub(usual_form, INVISIBLE.sub("", text)))


def open_ligatures(text: str) -> str:
    return text if text.isascii() else LIGATURES.sub(usual_form, text)


def usual_form(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", match[0])


def bare_letters(text: str) -> str:
    """Text with nothing in it that tells apart two spellings which read alike."""
    return text if text.isascii() else as_seen(open_ligatures(JOINERS.sub("", text)))


@cache
def cluster_pattern() -> regex.Pattern[str]:
    return regex.compile(r"\X")


def split_cells(text: str) -> Sequence[str]:
    """Its characters as a reader counts them (grapheme clusters): the text itself, if each is one code point."""
    if text.isascii() or not MAY_JOIN.search(text):
        return text
    cells = cluster_pattern().findall(text)
    return text if len(cells) == len(text) else cells


@lru_cache(maxsize=1 << 14)
def fold_cell(cell: str) -> str:
    """A cell without its case. It stays one cell, where `str.casefold` would turn ß into ss."""
    folded = (one.casefold() if len(one.casefold()) == 1 else one.lower()[0] for one in cell)
    return unicodedata.normalize("NFC", "".join(folded))


@lru_cache(maxsize=1 << 14)
def as_capital(cell: str) -> str:
    """It stays one cell, and one that reads as the same."""
    upper = "ẞ" if cell == "ß" else unicodedata.normalize("NFC", cell.upper())
    return upper if fold_cell(upper) == fold_cell(cell) else cell


def match_key(cell: str, case_sensitive: bool = False) -> str:
    """Two cells match when their keys are equal."""
    if len(cell) > 1:
        cell = JOINERS.sub("", cell) or cell
    return cell if case_sensitive else fold_cell(cell)


def is_punctuation(cell: str) -> bool:
    return unicodedata.category(cell[0])[0] in "PZ" or cell[0] in OTHER_PUNCTUATION or bool(JOINERS.fullmatch(cell))


def one_step_plainer(cell: str, held: Container[str]) -> Sequence[str] | None:
    """The cells that this one reads as without its ligature or one accent, or None if it has neither."""
    if (opened := open_ligatures(cell)) != cell:
        return split_cells(opened)
    apart = unicodedata.normalize("NFD", cell)
    if 1 < len(apart) <= MOST_ACCENTS and (places := [accent.start() for accent in ACCENT.finditer(apart)]):
        forms = [unicodedata.normalize("NFC", apart[:place] + apart[place + 1 :]) for place in reversed(places)]
        return [next((form for form in forms if form in held), forms[0])]
    plain = PLAIN_FORMS.get(cell.lower())
    return plain.upper() if plain and cell.isupper() else plain


def read_cell(key: str, held: Container[str] = ()) -> list[str]:
    """The key itself if a grid holds it. Otherwise punctuation is dropped, and a letter loses its accents."""
    if key in held:
        return [key]
    if is_punctuation(key):
        return []
    plainer = None if key.isascii() else one_step_plainer(key, held)
    return [key] if plainer is None else [cell for part in plainer for cell in read_cell(part, held)]


def read_word(word: str, held: Container[str] = (), case_sensitive: bool = False) -> tuple[str, ...]:
    """The keys of the cells that spell a word, in a grid that holds these keys."""
    if word.isascii() and word.isalnum():
        return tuple(word if case_sensitive else word.lower())
    return tuple(key for cell in split_cells(as_seen(word)) for key in read_cell(match_key(cell, case_sensitive), held))
