import re

from playwright.sync_api import expect

from lexmill.games.kinds import KINDS
from tests.support.environment import EXAMPLES
from tests.support.page import PHONE, answer, download, field, give_file, open_tab, press, settled

WHEAT = "15/15/15/15/15/15/15/7WHEAT3/15/15/15/15/15/15/15"


def square(page, name):
    return page.get_by_label(name, exact=True)


def tiles(page, sort="old"):
    return page.locator(f"#board .{sort}").evaluate_all("inputs => inputs.map(input => input.value).join('')")


def type_at(page, name, text):
    square(page, name).click()
    page.keyboard.type(text)


def test_words_by_length_and_filters_that_reach_the_short_ones(visit):
    page = visit("scrabble?letters=hat")
    expect(page.locator(".scored li")).to_have_text(["hat 6", "ah 5", "ha 5", "at 2", "ta 2"])
    field(page, "Your tiles").fill("retin??")
    expect(answer(page)).to_contain_text("2 letters")
    press(page, "All the words of 3 letters")
    expect(field(page, "Most letters")).to_have_value("3")
    field(page, "Starts with").fill("q")
    expect(page.locator(".scored li span")).to_have_text(["qin", "qat", "qis"])


def test_a_typed_board_survives_another_tab_and_a_reload(visit):
    page = visit("scrabble")
    press(page, "Play on a board")
    type_at(page, "H8", "wheat")
    open_tab(page, "Ladder")
    open_tab(page, "Scrabble")
    assert tiles(page) == "WHEAT"
    page.reload()
    expect(page.locator("#board .old")).to_have_count(5)


def test_moves_are_for_the_rack_and_tiles_in_the_form_and_old_ones_are_withdrawn_meanwhile(visit):
    page = visit(f"scrabble?show=moves&letters=s&rank=score&board={WHEAT}")
    expect(page.locator(".move").first).to_contain_text("WHEATS")
    held = []
    page.route("**/jobs?*", lambda route: held.append(route))
    field(page, "Your tiles").fill("y")
    expect(answer(page).get_by_role("status")).to_be_visible()
    expect(answer(page).locator(".result")).to_have_attribute("inert", "")
    assert tiles(page, "new") == ""
    page.unroute("**/jobs?*")
    type_at(page, "A1", "a")
    expect(settled(page).locator(".move").first).to_contain_text("WHEATY 15")
    field(page, "Tile set").select_option("wwf")
    expect(settled(page).locator(".move").first).not_to_contain_text("WHEATY 15")
    page.go_back()
    expect(field(page, "Your tiles")).to_have_value("s")
    expect(field(page, "Tile set")).to_have_value("")


def test_playing_a_move_takes_its_tiles_off_the_rack_and_undo_brings_anything_back(visit):
    page = visit(f"scrabble?show=moves&letters=sv&rank=score&board={WHEAT}")
    settled(page).locator(".move", has_text="WHEATS").click()
    press(page, "Play this move")
    expect(field(page, "Your tiles")).to_have_value("V")
    assert tiles(page) == "WHEATS"
    press(page, "Clear")
    assert tiles(page) == ""
    press(page, "Undo")
    assert tiles(page) == "WHEATS"
    press(page, "Undo")
    assert (tiles(page), field(page, "Your tiles").input_value()) == ("WHEAT", "sv")


def test_backspace_on_a_suggested_tile_only_sends_the_suggestion_away(visit):
    page = visit(f"scrabble?show=moves&letters=s&rank=score&board={WHEAT}")
    expect(page.locator("#board .new")).to_have_attribute("aria-label", "M8")
    square(page, "M8").press("Backspace")
    assert (tiles(settled(page).page), tiles(page, "new")) == ("WHEAT", "")
    page.keyboard.press("Backspace")
    assert tiles(page) == "WHEA"


def test_typing_stops_at_the_edge_and_passes_through_a_blank(visit):
    page = visit("scrabble?show=moves")
    type_at(page, "M1", "c?ats")
    assert tiles(page) == "CaT"
    expect(page.locator("#board-hint")).to_contain_text("edge")
    type_at(page, "L1", "scat")
    assert tiles(page) == "SCaT"


def test_moves_by_equity_and_an_endgame(visit):
    page = visit(f"scrabble?show=moves&letters=uuuvvii&board={WHEAT}")
    expect(page.locator(".move", has_text="Exchange").first).to_contain_text("equity")
    field(page, "Your tiles").fill("zz")
    expect(answer(page)).to_contain_text("ranked by score, since the board and rack have 2 of the tile Z")
    field(page, "Your tiles").fill("z9")
    expect(page.get_by_role("alert")).to_contain_text("'9'")
    expect(page.get_by_role("alert")).not_to_contain_text(re.compile("cgp", re.IGNORECASE))
    page = visit(f"scrabble?show=moves&letters=elruyod&board={KINDS['scrabble.endgame'].example['cgp'].split()[0]}")
    expect(answer(page)).to_contain_text("Endgame: +28 for you")
    assert tiles(page, "new") == "LOU"


def test_a_study_list(visit):
    page = visit("scrabble")
    press(page, "Study list")
    field(page, "How many words").fill("3")
    expect(answer(page)).to_contain_text("The likeliest 3 of")
    word = page.locator(".hooked strong").first.text_content()
    assert word in download(page, "Download CSV")[1].decode()
    field(page, "Hide the words").check()
    expect(page.locator(".hooked").first).to_be_hidden()


def test_a_review_steps_through_a_game_on_the_board(visit):
    page = visit("scrabble?show=review")
    page.locator("#game-file input").set_input_files(EXAMPLES / "game.gcg")
    expect(answer(page)).to_contain_text("turn 1 of")
    first = tiles(page, "new")
    assert (tiles(page), first in page.locator(".move").first.text_content()) == ("", True)
    answer(page).get_by_role("button", name="Next").press("Enter")
    expect(answer(page).get_by_role("button", name="Next")).to_be_focused()
    page.reload()
    expect(answer(page)).to_contain_text("turn 2 of")
    assert tiles(page) == first
    press(page, "Explore")
    expect(answer(page)).to_contain_text("The best of")
    assert tiles(page) == first
    press(page, "Review a game")
    give_file(page, "#game-file", "odd.gcg", ">Ann: A9T 8H AT +4 4\n")
    expect(page.get_by_role("alert")).to_contain_text("odd.gcg, line 1")
    expect(page.get_by_role("alert")).to_contain_text("choose another tile set")


def test_on_a_phone_the_squares_are_large_enough_to_hit(visit):
    page = visit(f"scrabble?show=moves&letters=s&board={WHEAT}", size=PHONE)
    assert square(page, "H8").bounding_box()["width"] >= 32
    settled(page).locator(".move").first.click()
    expect(page.locator("#board .new")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
    press(page, "Whole board")
    expect(square(page, "A8")).to_be_in_viewport()
    expect(square(page, "O8")).to_be_in_viewport()
