import csv
import io

import pdfplumber
import pytest
from playwright.sync_api import expect

from tests.support.environment import EXAMPLES, free_port
from tests.support.page import answer, download, field, give_file, open_tab, press, settled
from tests.support.processes import LEXMILL, address_of
from tests.unit.test_job_files import workbook

PAIRS = "id,start,end\na,cat,dog\n\nb,cat,\n"


@pytest.fixture
def serve(start_service):
    def start(redis, port=0, **environment):
        service = start_service([*LEXMILL, "serve", "--port", port, "--redis", redis], **environment)
        return service, address_of(service)

    return start


def test_a_wrong_token_is_named_escape_is_not_final_and_spaces_do_no_harm(visit, site, serve):
    page = visit("batches", serve(site[1], LEXMILL_API_TOKEN="s3cr3t")[1])
    page.get_by_label("API token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_contain_text("did not accept")
    expect(page.get_by_label("API token")).to_be_focused()
    page.keyboard.press("Escape")
    press(page, "Enter the token")
    page.get_by_label("API token").fill(" s3cr3t ")
    page.keyboard.press("Enter")
    expect(answer(page)).to_contain_text("header row")
    give_file(page, "#upload", "pairs.csv", PAIRS)
    name, data = download(page, "CSV")
    assert (name, [row["steps"] for row in csv.DictReader(data.decode().splitlines())]) == (
        "pairs-results.csv",
        ["3", ""],
    )


def test_the_page_recovers_from_a_failed_first_request(visit):
    page = visit("ladder", before=lambda page: page.route("**/choices", lambda route: route.abort(), times=1))
    field(page, "From").fill("cat")
    field(page, "To").fill("dog")
    press(page, "Find the ladder")
    expect(answer(page)).to_contain_text("cat to dog in 3 steps")
    field(page, "Lexicon").select_option("common")


def test_progress_goes_on_after_the_server_restarts(visit, server, serve, start_worker):
    service, address = serve(server.url, port := free_port())
    page = visit("batches", address)
    give_file(page, "#upload", "pairs.csv", PAIRS)
    expect(answer(page)).to_contain_text("No worker is running")
    give_file(page, "#upload", "nothing.csv", "")
    with page.expect_response("**/healthz"), page.expect_response("**/batches/*?wait=*"):
        pass
    expect(page.get_by_role("alert")).to_contain_text("is empty")  # the progress does not wipe it
    service.kill()
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    serve(server.url, port)
    start_worker(server.url)
    expect(page.locator(".counts")).to_have_text("2 jobs: 1 done, 1 failed")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_batch_shows_its_notes_and_failed_cells_and_is_listed_as_recent(visit):
    page = visit("batches")
    give_file(page, "#upload", "Año 4.xlsx", workbook([["Year four"], ["Start", "End", "Pupil"], ["cat", "", "Sam"]]))
    expect(answer(page)).to_contain_text("Año 4.xlsx, sheet 'Sheet1': left out row 1 ('Year four')")
    expect(answer(page).locator("td")).to_contain_text(
        ["Sheet1, row 3", "start cat Pupil Sam", "needs the field 'end'"]
    )
    assert download(page, "Excel")[0] == "Año 4-results.xlsx"
    page.get_by_role("link", name="Sheet1, row 3").click()
    expect(answer(page)).to_contain_text(".1 is failed")
    page = visit("batches")
    page.get_by_role("link", name="Año 4.xlsx").click()
    expect(page.locator(".counts")).to_have_text("1 job: 0 done, 1 failed")


def test_messages_use_the_pages_words_and_its_controls_mend_them(visit):
    page = visit("batches")
    give_file(page, "#upload", "nothing.csv", "")
    expect(page.get_by_role("alert")).to_have_text("The file nothing.csv is empty.")
    give_file(page, "#upload", "blank.csv", "\n\n")
    expect(answer(page)).to_contain_text("holds no jobs")
    give_file(page, "#upload", "pairs.txt", "cat dog\ncold warm\n")
    expect(page.get_by_role("alert")).to_contain_text("pairs.txt is not JSON")
    expect(page.get_by_role("alert")).to_contain_text("choose the kind of job")
    press(page, "Go to “Kind of job”")
    expect(field(page, "Kind of job")).to_be_focused()
    field(page, "Kind of job").select_option("ladder")
    expect(page.locator(".counts")).to_have_text("2 jobs: 2 done")


def test_a_sheet_of_themes_becomes_a_book(visit):
    page = visit("batches?paper=6x9&title=Walks")
    page.locator("#upload input[type=file]").set_input_files(EXAMPLES / "themes.csv")
    name, data = download(page, "PDF book")
    first = pdfplumber.open(io.BytesIO(data)).pages[0]
    assert (name, first.width, first.extract_text().split()[0]) == ("themes.pdf", 432, "Walks")
    give_file(page, "#upload", "vast.csv", "title,words,size\nVast,owl,90\n")
    expect(answer(page).locator("h2")).to_have_text("vast.csv")
    answer(page).get_by_text("PDF book").click()
    expect(page.get_by_role("alert")).to_contain_text("puzzle 1 ('Vast')")


def test_a_word_list_is_added_used_replaced_only_on_purpose_and_removed(visit):
    page = visit("lexicons")
    give_file(page, "#view-lexicons", "My Club.txt", "cat\ncot\ndot\ndog\nx-ray\n")
    expect(answer(page)).to_contain_text("“my-club” was added, with 4 words")
    expect(answer(page)).to_contain_text("x-ray")
    give_file(page, "#view-lexicons", "My Club.txt", "cat\ncot\ncog\ndog\nemu\n")
    press(page, "Replace it")
    expect(answer(page)).to_contain_text("with 5 words")
    open_tab(page, "Ladder")
    field(page, "From").fill("cat")
    field(page, "To").fill("dog")
    field(page, "Lexicon").select_option("my-club")
    expect(settled(page)).to_contain_text("the only shortest ladder")
    open_tab(page, "Lexicons")
    press(page, "Remove my-club")
    press(page, "Remove my-club for everyone?")
    expect(answer(page)).not_to_contain_text("my-club")
