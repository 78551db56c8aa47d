import asyncio
import os

import click

from lexmill.system.processors import families_here
from lexmill.system.settings import load_settings
from lexmill_cli.messages import say
from lexmill_worker.launch import SolverSpec, WarmUp
from lexmill_worker.pool import pool_for


@click.command()
@click.option("--portable", is_flag=True, help="Compile for each family of processors, for a cache that is copied.")
def command(portable: bool) -> None:
    """Otherwise each is made when first needed. Run this while building an image. It needs no Redis."""
    if not portable:
        asyncio.run(prepare())
    for family in families_here() if portable else ():
        say(f"Preparing for {family} processors.")
        os.environ.update(NUMBA_CPU_NAME=family, NUMBA_CPU_FEATURES="")
        asyncio.run(prepare())


async def prepare() -> None:
    pool = pool_for(load_settings(), 1, SolverSpec(warm_up=WarmUp.EVERYTHING))
    try:
        await pool.start()
    finally:
        await pool.close()
