import asyncio
from typing import Annotated

from typer import Option

from lexmill.settings import load_settings
from lexmill_cli import options
from lexmill_cli.logs import log_as_service
from lexmill_cli.services import run_until_signalled
from lexmill_cli.session import choose_lexicon
from lexmill_cli.web_server import listen, web_service


def command(
    host: Annotated[str, Option(help="Any but a loopback address needs LEXMILL_API_TOKEN.")] = "127.0.0.1",
    port: options.Port = 8000,
    lexicon: options.Lexicon = None,
    encoding: options.Encoding = None,
    redis: options.RedisUrl = None,
) -> None:
    """It needs a Redis and at least one worker; `lexmill up` starts all three."""
    settings, words = load_settings(), choose_lexicon(lexicon, encoding)
    listener = listen(host, port, settings)
    log_as_service(settings)

    async def serve() -> None:
        async with web_service(redis, listener, settings, words):
            await asyncio.Future()

    run_until_signalled(serve)
