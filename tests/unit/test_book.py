import html
import io
import json
import re

import pdfplumber
import pytest

from lexmill import InputError, TooLargeError, limits
from lexmill.book import fonts
from lexmill.book.options import BookOptions, Paper
from lexmill.lexicons.word_list import built_in
from lexmill.writers import Format, render
from tests.support.solving import outcomes

WORDS = [word for word in built_in("common").words if 4 <= len(word) <= 7]


def search(title, words, **fields):
    return {"kind": "puzzle.generate", "words": words, "meta": {"Theme": title}, **fields}


JOBS = [
    search("Ζώα", ["λύκος", "Αλεπού", "ελάφι"], level="easy"),
    search("Zwierzęta", ["żółw", "łoś", "jeż", "źrebię"], message="Dzień dobry", shape="heart"),
    search("Sixteen words", WORDS[::400][:16], size=14),
    {"kind": "ladder.generate", "length": 4, "steps": 4, "number": 7},
    {"kind": "ladder.generate", "length": 5, "steps": 19, "id": "The long climb"},
]


def written(jobs, format, **options):
    lines = [json.dumps(line).encode() + b"\n" for line in outcomes(jobs)]
    return b"".join(render(lines, format, BookOptions(**options)))


def pdf_pages(jobs, **options):
    return pdfplumber.open(io.BytesIO(written(jobs, Format.PDF, **options))).pages


def html_pages(jobs, **options):
    pages = written(jobs, Format.HTML, **options).decode().split('<section class="page">')[1:]
    return [list(map(html.unescape, re.findall(r">([^<]*)</text>", page))) for page in pages]


@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize(("paper", "size"), [("letter", (612, 792)), ("a4", (595, 842)), ("6x9", (432, 648))])
def test_every_page_meets_a_print_shops_rules(paper, size, large_print):
    options = {"paper": Paper(paper), "large_print": large_print, "title": "Rainy Days"}
    pages = pdf_pages(JOBS, **options)
    for page, texts in zip(pages, html_pages(JOBS, **options), strict=True):
        marks = page.chars + page.rects + page.curves + page.lines
        left, right = min(mark["x0"] for mark in marks), page.width - max(mark["x1"] for mark in marks)
        inner, outer = (left, right) if page.page_number % 2 else (right, left)
        assert (round(page.width), round(page.height)) == size
        assert inner >= 0.875 * 72 - 0.1
        assert min(outer, min(mark["top"] for mark in marks), page.height - max(mark["bottom"] for mark in marks)) >= 18
        assert min(round(char["size"], 2) for char in page.chars) >= (16 if large_print else 7)
        assert all("+DejaVuSans" in char["fontname"] for char in page.chars)  # as an embedded subset is named
        assert "".join("".join(texts).split()) == "".join("".join(char["text"] for char in page.chars).split())
        assert page.page_number == 1 or texts[-1] == str(page.page_number)
        number_top = page.chars[-1]["top"]
        assert page.page_number == 1 or max(mark["bottom"] for mark in marks if mark["top"] != number_top) < number_top
    assert b"Helvetica" not in written(JOBS, Format.PDF, **options)


def test_a_book_has_a_title_then_numbered_puzzles_then_keys_with_number_and_title():
    title, greek, polish, _, *rest = map(" ".join, html_pages(JOBS, title="Rainy Days"))
    assert title == "Rainy Days 3 word searches and 8 word ladders"
    assert greek.startswith("1. Ζώα Find the words. They run across and down. ")
    assert greek.endswith("Αλεπού ελάφι λύκος 2")
    assert "spell a message" in polish
    assert "Dzień dobry" not in polish
    keys = " ".join(page for page in rest if page.startswith("Answers"))
    assert all(text in keys for text in ("1. Ζώα", "2. Zwierzęta", "Dzień dobry", "Puzzle 4", "11. The long climb"))
    assert keys.count("→") == 7 * 4 + 19


@pytest.mark.parametrize("paper", Paper)
def test_forty_words_share_a_page_with_their_grid(paper):
    words = WORDS[::150][:40]
    _, puzzle, key = html_pages([search("Forty", words)], paper=paper)
    assert set(words) <= set(puzzle)
    assert key[:2] == ["Answers", "1. Forty"]


@pytest.mark.parametrize("format", [Format.PDF, Format.HTML])
def test_what_cannot_fit_is_an_error_that_names_each_puzzle(format):
    jobs = [JOBS[0], search("Vast", ["owl"], size=90), {"kind": "ladder.any", "start": "cat", "end": "dog"}]
    jobs += [{"kind": "ladder.generate", "lexicon": "english", "length": 6, "steps": 35}]
    with pytest.raises(
        InputError, match=r"puzzle 2 \('Vast'\): its 90×90 grid and 1 word do not fit.*puzzle 3: its 35 steps"
    ):
        written(jobs, format, large_print=True)


def test_a_letter_that_no_font_holds_is_an_error_in_a_pdf_and_left_to_the_browser_in_html(monkeypatch):
    monkeypatch.setattr(fonts, "installed_fonts", list)
    jobs = [JOBS[0], search("Seals", ["𐇐𐇑𐇒", "owl"]), {"kind": "lexicon.contains", "word": "𐇐"}]
    with pytest.raises(InputError, match=r"puzzle 2 \('Seals'\): no font on this machine holds '𐇐' \(U\+101D0\)"):
        written(jobs, Format.PDF)
    assert "𐇐𐇑𐇒" in html_pages(jobs)[2]
    assert "U000101d0" in pdf_pages(jobs[2:])[-1].extract_text()


def test_a_right_to_left_title_is_drawn_from_the_right():
    assert "".join(run.glyphs for run in fonts.runs_of("12. חיות", False)) == "תויח .12"


def test_users_text_stays_text():
    job = {"kind": "puzzle", "grid": ["<b>", "tac"], "words": ["<b>", "act"], "wrap": True}
    jobs = [{**job, "meta": {"Title": "<script>\x1b) Tj ("}}]
    page = written(jobs, Format.HTML, title="</title><b>").decode()
    assert not re.search("<script|<b>|\x1b", page)
    assert page.count('class="ring"') == 3
    assert "1. <script> ) Tj (" in pdf_pages(jobs)[1].extract_text()


def test_a_page_shows_the_grid_as_it_was_given():
    jobs = [
        {"kind": "puzzle", "grid": ["STPAUL", "CAFEXY"], "words": ["St. Paul", "café"]},
        {"kind": "puzzle", "grid": ["पा नी"], "words": ["पानी"]},
    ]
    _, first, second, _ = html_pages(jobs)
    assert (first[2:-3], second[2:-2]) == ([*"STPAULCAFEXY"], ["पा", "नी"])


def test_a_pdf_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "PDF_PAGES", 4)
    with pytest.raises(TooLargeError, match="limit of 4 pages"):
        written(JOBS, Format.PDF)
