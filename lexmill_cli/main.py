"""The entry point: picks the command, and turns errors into one line and an exit status."""

import gc
import inspect
import io
import os
import signal
import sys
from importlib import import_module

import click

from lexmill import LexmillError, __version__
from lexmill.text.phrasing import unknown
from lexmill_cli import options
from lexmill_cli.exits import Exit, ending_signals, exit_status_of
from lexmill_cli.messages import route_logs, say

COLLECT_AFTER_OBJECTS = 50_000
"""Or each collection walks every row in hand, or every waiting request, again and again."""

COMMANDS = {
    "run": "Solve a file of jobs and write every result.",
    "ladder": "Find a shortest ladder between two words.",
    "scrabble": "Find the words that some letters make, or their moves on a board.",
    "puzzle": "Solve word-search puzzles from files or URLs.",
    "words": "List the words that pass some filters, such as the likeliest sevens.",
    "review": "Find the mistakes in recorded games.",
    "leaves": "Learn what the tiles kept in Scrabble are worth.",
    "play": "Ask for ladders, one pair of words after another.",
    "submit": "Queue a file of jobs and print the batch id.",
    "poll": "Show a job's result, or a batch's progress.",
    "results": "Write the results of a batch.",
    "cancel": "Stop the jobs of a batch that have not run.",
    "delete": "Remove a batch and its results.",
    "batches": "List the batches that Redis holds, with their sizes.",
    "status": "Show the workers, the unfinished batches and Redis's memory.",
    "lexicon": "Add, list and remove named lexicons.",
    "worker": "Run a worker.",
    "serve": "Run the HTTP API and its page.",
    "up": "Run a durable local Redis, a worker and the HTTP API.",
    "health": "Check that a worker on this host is alive.",
    "prepare": "Compile every solver and index the built-in lexicons.",
}


class Commands(click.Group):
    """Imports only the command in hand: together they take longer to load than most take to run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            raise click.UsageError(unknown("command", cmd_name, COMMANDS), ctx)
        command: click.Command = import_module(f"lexmill_cli.commands.{cmd_name}").command
        command.help = f"{COMMANDS[cmd_name]}\n\n{inspect.cleandoc(command.help or '')}"
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@options.redis
@click.version_option(__version__, message="lexmill %(version)s")
def lexmill(redis: str | None) -> None:
    """Solve word ladders, word searches and Scrabble in bulk."""
    if redis:
        os.environ["LEXMILL_REDIS_URL"] = redis


def main() -> None:
    for number in ending_signals():
        signal.signal(number, signal.default_int_handler)  # so that half-written files are cleared up
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal that lacks a letter must not end the command
    route_logs()
    gc.set_threshold(COLLECT_AFTER_OBJECTS)
    try:
        sys.exit(lexmill(prog_name="lexmill", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        sys.exit(Exit.BAD_INPUT)
    except LexmillError as error:
        say(f"lexmill: {error}")
        sys.exit(exit_status_of(error))
    except click.Abort, KeyboardInterrupt:
        sys.exit(Exit.INTERRUPTED)
    finally:
        gc.freeze()  # spares the interpreter a last collection, which takes longer than many commands
