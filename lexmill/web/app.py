"""The web application, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import anyio
from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from lexmill.client.asynchronous import AsyncClient
from lexmill.limits import MIB
from lexmill.system.settings import Settings
from lexmill.version import __version__
from lexmill.web import batch_routes, game_routes, job_routes, lexicon_routes, puzzle_routes, service_routes
from lexmill.web.context import Context
from lexmill.web.downloads import Downloads
from lexmill.web.faults import handle_errors, may_answer
from lexmill.web.guard import Guard
from lexmill.web.job_groups import JobGroups
from lexmill.web.schema import describe_api
from lexmill.web.word_cache import WordCache

STATIC = Path(__file__).with_name("static")
UPLOADS_AT_ONCE = 1000
"""Each takes a thread, which mostly waits."""


def create_app(client: AsyncClient, settings: Settings, lexicon: str | None = None) -> FastAPI:
    """`lexicon` is the name of the one for jobs that name none."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        job_groups, threads = JobGroups(client, lexicon), anyio.CapacityLimiter(UPLOADS_AT_ONCE)
        app.state.context = Context(
            client, lexicon, settings.upload_mb * MIB, job_groups, WordCache(job_groups), threads, Downloads()
        )
        yield
        await job_groups.close()

    app = FastAPI(
        title="Lexmill",
        version=__version__,
        summary="Word ladders, word searches and Scrabble, in bulk.",
        lifespan=lifespan,
        docs_url=None,  # both load scripts from another site
        redoc_url=None,
        redirect_slashes=False,
        responses=may_answer(401, 403, 422, 503),
        generate_unique_id_function=lambda route: route.name,
    )
    for module in (job_routes, batch_routes, puzzle_routes, game_routes, lexicon_routes, service_routes):
        app.include_router(module.router)

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    app.mount("/static", StaticFiles(directory=STATIC))
    token = settings.api_token.get_secret_value() if settings.api_token else None
    app.add_middleware(Guard, token=token)
    handle_errors(app)
    describe_api(app, needs_token=bool(token))
    return app
