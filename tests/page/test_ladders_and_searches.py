import io

import pdfplumber
import pytest
from playwright.sync_api import expect

from tests.support.environment import EXAMPLES
from tests.support.page import LOW_LAPTOP, PHONE, answer, download, field, give_file, open_tab, press, settled

MARKUP = "<img src=x onerror=alert(1)>"


def rungs(page):
    return page.locator(".ladder li")


def test_a_ladder_by_keyboard_alone_survives_another_tab_and_a_reload(visit):
    page = visit("ladder")
    expect(answer(page)).to_contain_text("Try cold to warm")
    for _ in range(7):
        page.keyboard.press("Tab")
    page.keyboard.type("cold")
    page.keyboard.press("Tab")
    page.keyboard.type("warm\n")
    expect(rungs(page)).to_have_text(["cold", "cord", "word", "ward", "warm"])
    expect(page.locator(".ladder mark")).to_have_text(["r", "w", "a", "m"])
    settled(page).locator(".others button").last.press("Enter")
    expect(page.locator(".others button").last).to_be_focused()
    page.keyboard.press("ArrowUp")
    expect(page.locator(".others button").nth(-2)).to_have_attribute("aria-pressed", "true")
    chosen = rungs(page).all_text_contents()
    assert chosen[1] != "cord"
    open_tab(page, "Scrabble")
    page.reload()
    open_tab(page, "Ladder")
    expect(rungs(page)).to_have_text(chosen)


def test_back_restores_the_form_with_its_answer(visit):
    page = visit("ladder?start=cold&end=warm")
    expect(rungs(page).nth(1)).to_have_text("cord")
    field(page, "Words to avoid").press_sequentially("cord;wold")
    field(page, "Lexicon").select_option("common")
    press(page, "Find the ladder")
    expect(settled(page)).not_to_contain_text("cord")
    expect(answer(page)).not_to_contain_text("wold")
    page.go_back()
    expect(rungs(page).nth(1)).to_have_text("cord")
    expect(field(page, "Words to avoid")).to_have_value("")
    expect(field(page, "Lexicon")).to_have_value("")


def test_text_that_was_never_submitted_is_kept(visit):
    page = visit("search")
    field(page, "Title").fill("Half done")
    open_tab(page, "Ladder")
    field(page, "From").fill("col")
    page.reload()
    expect(field(page, "From")).to_have_value("col")
    open_tab(page, "Word search")
    expect(field(page, "Title")).to_have_value("Half done")


@pytest.mark.parametrize("size", [PHONE, LOW_LAPTOP])
def test_errors_and_the_chosen_ladder_are_on_screen(visit, size):
    page = visit("ladder?start=head&end=foot", size=size)
    field(page, "Words to avoid").fill("hood, feod, food, held")
    settled(page).locator(".others button").last.click()
    expect(page.locator(".ladder")).to_be_in_viewport(ratio=0.95)
    open_tab(page, "Word search")
    field(page, "Words to hide").fill("otter")
    field(page, "Size").fill("big")
    expect(page.get_by_role("alert")).to_contain_text("Size: should be a whole number")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    press(page, "Make a puzzle")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    press(page, "Go to “Size”")
    expect(field(page, "Size")).to_be_focused()


def test_the_ladder_maker_saves_the_puzzles_that_it_shows(visit):
    page = visit("ladder")
    field(page, "Puzzles").fill("5")
    field(page, "Most steps").fill("5")
    press(page, "Make ladders")
    expect(settled(page).locator(".others button")).to_have_count(5)
    first = " ".join(rungs(page).all_text_contents())
    name, data = download(page, "Download CSV")
    assert (name, first in data.decode().splitlines()[1]) == ("ladders.csv", True)
    press(page, "Other puzzles")
    assert " ".join(settled(page).locator(".ladder li").all_text_contents()) != first


@pytest.mark.parametrize(
    "words", ["1. otter\n2. red kite\n3. vole", "• otter • red kite • vole", "1\totter\n2\tred kite\n3\tvole"]
)
def test_a_list_is_read_as_the_commands_read_it(visit, words):
    page = visit("search")
    field(page, "Words to hide").fill(words)
    expect(page.locator(".sheet").first.locator(".words li")).to_have_text(["otter", "red kite", "vole"])


def test_a_new_word_search_keeps_its_grid_through_a_new_title_back_and_a_pdf(visit):
    page = visit("search")
    field(page, "Words to hide").fill("otter, red kite\nvole")
    field(page, "Title").fill("Rivre")
    field(page, "Shape").select_option("heart")
    press(page, "Make a puzzle")
    expect(settled(page).locator(".ring")).to_have_count(3)
    grid = page.locator(".grid").first.text_content()
    field(page, "Title").fill("River")
    press(page, "Make a puzzle")
    expect(settled(page).locator("h2").first).to_have_text("River")
    assert page.locator(".grid").first.text_content() == grid
    name, data = download(page, "Download PDF")
    printed = pdfplumber.open(io.BytesIO(data)).pages[1].extract_text()
    assert (name, "".join(grid.split()) in "".join(printed.split())) == ("River.pdf", True)
    field(page, "Level").select_option("easy")
    press(page, "Make a puzzle")
    settled(page)
    page.go_back()
    expect(field(page, "Level")).to_have_value("")
    assert settled(page).locator(".grid").first.text_content() == grid


def test_opening_files_keeps_the_wrap_and_a_file_of_words_keeps_the_grid(visit):
    page = visit("search")
    field(page, "Wrap at edges").check()
    page.locator("#solve-search input[type=file]").set_input_files(EXAMPLES / "woodland.txt")
    expect(answer(page)).to_contain_text("12 of")
    expect(field(page, "Wrap at edges")).to_be_checked()
    give_file(page, "#solve-search", "grid.txt", "CATX\nDOGX\nHENX\n")
    expect(page.locator(".grid")).to_have_text("CATXDOGXHENX")
    for words, summary in (("cat\ndog\n", "2 of 2"), ("1. hen\n2. zebra\n3. yak\n", "1 of 3")):
        give_file(page, "#solve-search", "words.txt", words)
        expect(answer(page)).to_contain_text(f"{summary} words found")
        expect(page.locator(".grid")).to_have_text("CATXDOGXHENX")


def test_users_text_is_never_markup_and_nothing_overflows_a_phone_even_in_large_text(visit):
    page = visit("ladder?start=cat&end=dog", size=PHONE)
    page.evaluate("document.documentElement.style.fontSize = '200%'")

    def expect_as_text():
        expect(answer(page).get_by_text(MARKUP).first).to_be_visible()
        assert page.locator("main img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]

    field(page, "From").fill(MARKUP)
    expect_as_text()
    open_tab(page, "Word search")
    field(page, "Paste the grid").fill(f"1 3\ncat\n2\ncat\n{MARKUP}")
    expect_as_text()
    open_tab(page, "Batches")
    give_file(page, "#upload", MARKUP, f'{{"kind": "x", "id": "{MARKUP}"}}')
    expect(answer(page)).to_contain_text("1 failure")
    expect_as_text()
    field(page, "Look up").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_be_visible()
    expect_as_text()
