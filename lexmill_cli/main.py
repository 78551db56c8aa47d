"""The entry point: picks the command, and turns errors into one line and an exit status."""

import gc
import io
import os
import signal
import sys
from importlib import import_module
from typing import Annotated

import typer

from lexmill import LexmillError, __version__
from lexmill_cli.exits import Exit, exit_status_of
from lexmill_cli.messages import route_logs, say
from lexmill_cli.options import RedisUrl

COMMANDS = {
    "run": "Solve a file of jobs and write every result.",
    "ladder": "Find a shortest ladder between two words.",
    "scrabble": "Find the words that some letters make, or their moves on a board.",
    "puzzle": "Solve word-search puzzles from files or URLs.",
    "review": "Compare each move of recorded games with the top-scoring one.",
    "play": "Ask for ladders, one pair of words after another.",
    "submit": "Queue a file of jobs and print the batch id.",
    "poll": "Show a job's result, or a batch's progress.",
    "results": "Write the results of a batch.",
    "cancel": "Stop the jobs of a batch that have not run.",
    "delete": "Remove a batch and its results.",
    "status": "Show the workers, the unfinished batches and Redis's memory.",
    "lexicon": "Add, list and remove named lexicons.",
    "worker": "Run a worker.",
    "serve": "Run the HTTP API and its page.",
    "up": "Run a durable local Redis, a worker and the HTTP API.",
    "health": "Check that a worker on this host is alive.",
    "prepare": "Compile every solver and index the built-in lexicons.",
}


def print_version(wanted: bool) -> None:
    if wanted:
        print(f"lexmill {__version__}")
        raise typer.Exit


def common_options(
    redis: RedisUrl = None,
    version: Annotated[bool, typer.Option("--version", callback=print_version, help="Show the version.")] = False,
) -> None:
    """Solve word ladders, word searches and Scrabble in bulk."""
    if redis:
        os.environ["LEXMILL_REDIS_URL"] = redis


def build_app(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(
        callback=common_options,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,  # rich takes longer to load than `poll` takes to answer
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    chosen = next((argument for argument in arguments if argument in COMMANDS), None)
    for name, summary in COMMANDS.items():
        command = import_module(f"lexmill_cli.commands.{name}").command if name == chosen else lambda: None
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, help=summary)
        else:
            app.command(name, help=f"{summary}\n\n{command.__doc__ or ''}", short_help=summary)(command)
    return app


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that half-written files are cleared up
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal that lacks a letter must not end the command
    route_logs()
    try:
        build_app(sys.argv[1:])(prog_name="lexmill")
    except LexmillError as error:
        say(f"lexmill: {error}")
        sys.exit(exit_status_of(error))
    except KeyboardInterrupt:
        sys.exit(Exit.INTERRUPTED)
    finally:
        gc.freeze()  # spares the interpreter a last collection, which takes longer than many commands
