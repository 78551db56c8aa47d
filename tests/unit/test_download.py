import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from lexmill import InputError, TooLargeError, limits, read_puzzle


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        self.send_response({"/moved": 302, "/absent": 404}.get(path, 200))
        self.send_header("Location", "/puzzle")
        self.end_headers()
        with suppress(ConnectionError):
            if path == "/puzzle":
                self.wfile.write(b"1 3\ncat\n1\ncat\n")
            while path == "/endless":
                self.wfile.write(b"x" * 65536)
            while path == "/trickle" and not self.server.closing.wait(0.01):
                self.wfile.write(b"x")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.closing = threading.Event()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.closing.set()
        server.shutdown()


def test_a_puzzle_is_fetched_through_a_redirect(site):
    assert read_puzzle(f"http://{site}/moved").grid == ["cat"]


def test_a_failure_names_the_url_without_its_secrets(site):
    with pytest.raises(InputError) as failure:
        read_puzzle(f"http://user:secret@{site}/absent?token=secret")
    assert str(failure.value) == f"cannot fetch http://{site}/absent: 404 Not Found"


def test_an_endless_body_is_cut_off(site):
    with pytest.raises(TooLargeError, match="4 MiB"):
        read_puzzle(f"http://{site}/endless")


def test_a_trickle_runs_into_the_time_limit(site, monkeypatch):
    monkeypatch.setattr(limits, "DOWNLOAD_SECONDS", 0.3)
    with pytest.raises(InputError, match=r"within 0\.3 s"):
        read_puzzle(f"http://{site}/trickle")
