import asyncio

import click

from lexmill.settings import load_settings
from worker.launch import Recipe, WarmUp
from worker.pool import pool_for


@click.command()
def command() -> None:
    """Otherwise each is made when first needed. Run this while building an image. It needs no Redis."""

    async def prepare() -> None:
        pool = pool_for(load_settings(), 1, Recipe(warm_up=WarmUp.EVERYTHING))
        try:
            await pool.start()
        finally:
            await pool.close()

    asyncio.run(prepare())
