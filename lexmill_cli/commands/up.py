import logging

from lexmill.settings import load_settings
from lexmill_cli import options
from lexmill_cli.local_redis import local_redis
from lexmill_cli.logs import log_as_service
from lexmill_cli.services import run_until_signalled, worker_service
from worker.launch import Recipe

log = logging.getLogger("lexmill")


def command(processes: options.Processes = None) -> None:
    """Other commands and the Python client find it by themselves. Its data outlasts Ctrl-C."""
    settings = load_settings()
    log_as_service(settings)

    async def serve() -> None:
        async with local_redis() as (server, url), worker_service(url, settings, processes, Recipe()):
            log.info("Lexmill is up. In another terminal, try `lexmill submit FILE`. Ctrl-C stops it.")
            await server.keep_alive()

    run_until_signalled(serve)
