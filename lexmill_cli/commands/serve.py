import asyncio

import click

from lexmill.system.settings import load_settings
from lexmill_cli import options
from lexmill_cli.services.lifecycle import run_until_signalled
from lexmill_cli.services.logs import log_as_service
from lexmill_cli.services.web_server import listen, web_service
from lexmill_cli.solving.lexicon_option import choose_lexicon


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Any but loopback needs LEXMILL_API_TOKEN.")
@options.port
@options.lexicon
@options.redis
def command(host: str, port: int, lexicon: str | None, encoding: str | None, redis: str | None) -> None:
    """It needs a Redis and at least one worker; `lexmill up` starts all three."""
    settings, words = load_settings(), choose_lexicon(lexicon, encoding)
    listener = listen(host, port, settings)
    log_as_service(settings)

    async def serve() -> None:
        async with web_service(redis, listener, settings, words):
            await asyncio.Future()

    run_until_signalled(serve)
