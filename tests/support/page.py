"""Finding things on the page, as a user does."""

from playwright.sync_api import expect

from tests.support.environment import wait_until

PHONE, LOW_LAPTOP = (360, 740), (1280, 620)


def view(page):
    return page.locator("section:visible")


def answer(page):
    return view(page).locator(".answer")


def field(page, label):
    """By the start of its label."""
    return view(page).locator(f'label:text-matches("^\\\\s*{label}") > :is(input, select, textarea)').first


def press(page, name):
    view(page).get_by_role("button", name=name, exact=True).click()


def open_tab(page, name):
    page.locator("nav").get_by_role("link", name=name).click()


def settled(page):
    expect(answer(page)).to_have_attribute("aria-busy", "false")
    return answer(page)


def give_file(page, zone, name, content):
    data = content.encode() if isinstance(content, str) else content
    page.locator(f"{zone} input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def download(page, name):
    """The file's name and bytes."""
    if folder := getattr(page.context.browser, "downloads", None):  # Firefox reports no download that a script made
        for old in folder.iterdir():
            old.unlink()
        answer(page).get_by_text(name, exact=True).click()
        (file,) = wait_until(
            lambda: not any(folder.glob("*.part")) and [file for file in folder.iterdir() if file.stat().st_size], 90
        )
        return file.name, file.read_bytes()
    with page.expect_download() as started:
        answer(page).get_by_text(name, exact=True).click()
    return started.value.suggested_filename, started.value.path().read_bytes()
