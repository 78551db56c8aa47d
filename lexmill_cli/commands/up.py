import logging

import click

from lexmill.system.settings import load_settings
from lexmill_cli import options
from lexmill_cli.services.lifecycle import run_until_signalled, worker_service
from lexmill_cli.services.local_redis import local_redis
from lexmill_cli.services.logs import log_as_service
from lexmill_cli.services.web_server import listen, web_service
from lexmill_cli.solving.lexicon_option import choose_lexicon
from lexmill_worker.launch import SolverSpec

log = logging.getLogger("lexmill")


@click.command()
@options.port
@options.processes
@options.lexicon
def command(port: int, processes: int | None, lexicon: str | None, encoding: str | None) -> None:
    """Other commands and the Python client find it by themselves. Its data outlasts Ctrl-C.

    --lexicon applies to the jobs that come over HTTP.
    """
    settings, words = load_settings(), choose_lexicon(lexicon, encoding)
    log_as_service(settings)

    async def serve() -> None:
        async with local_redis(settings.redis_memory_mb) as (server, url):
            listener = listen("127.0.0.1", port, settings)
            async with (
                worker_service(url, settings, processes, SolverSpec()),
                web_service(url, listener, settings, words),
            ):
                log.info("Lexmill is up. Open that page, or try `lexmill submit FILE`. Ctrl-C stops it.")
                await server.keep_alive()

    run_until_signalled(serve)
