"""Who may ask. It runs before anything else reads a request."""

import ipaddress
import secrets
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lexmill.web.faults import error_response

POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    b"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
ALWAYS = [
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
]
UNLESS_SET = [(b"content-security-policy", POLICY), (b"cache-control", b"no-cache, private")]


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def host_name(header: str) -> str:
    try:
        return urlsplit(f"//{header}").hostname or ""
    except ValueError:
        return ""


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._token = token.encode() if token else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                names = {name for name, _ in message["headers"]}
                message["headers"] = [
                    *message["headers"],
                    *ALWAYS,
                    *(pair for pair in UNLESS_SET if pair[0] not in names),
                ]
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_guarded)

    def _refusal(self, scope: Scope) -> Response | None:
        headers, path = Headers(scope=scope), scope["path"]
        host = headers.get("host", "")
        # With no token, a page could otherwise reach us by pointing its own host name at 127.0.0.1.
        if not self._token and not is_loopback(host_name(host)):
            return error_response(403, "forbidden", "with no LEXMILL_API_TOKEN set, only localhost is served")
        if path in ("/", "/healthz") or path.startswith("/static/"):
            return None
        is_foreign = headers.get("origin", f"//{host}").partition("//")[2].lower() != host.lower()
        if is_foreign or headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
            return error_response(403, "forbidden", "other sites' pages may not use this server")
        scheme, _, token = headers.get("authorization", "").partition(" ")
        if self._token and not (
            secrets.compare_digest(token.encode("latin-1"), self._token) and scheme.lower() == "bearer"
        ):
            return error_response(
                401, "unauthorized", "send the header Authorization: Bearer TOKEN", {"WWW-Authenticate": "Bearer"}
            )
        return None
