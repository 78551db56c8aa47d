from typing import Annotated

from typer import Argument, Typer

from lexmill import Client, read_word_list
from lexmill.phrasing import counted
from lexmill_cli import options
from lexmill_cli.messages import say
from lexmill_cli.reports import describe_lexicons, print_report

Name = Annotated[str, Argument(metavar="NAME", help="What jobs call it, in their `lexicon` field.")]

command = Typer(no_args_is_help=True)


@command.command()
def add(
    name: Name,
    source: Annotated[str, Argument(metavar="FILE", help="A word list, or - for standard input.")],
    encoding: options.Encoding = None,
    redis: options.RedisUrl = None,
) -> None:
    """Store a word list under a name. Batches already submitted keep the words that they had."""
    with Client(redis) as client:
        report = client.add_lexicon(name, read_word_list(source, encoding=encoding))
    say(f"The lexicon {report.name} has {counted(report.count, 'word')}.")


@command.command("list")
def list_all(redis: options.RedisUrl = None) -> None:
    """List the built-in and the stored lexicons."""
    with Client(redis) as client:
        print_report(client.lexicons(), describe_lexicons)


@command.command()
def remove(name: Name, redis: options.RedisUrl = None) -> None:
    """Forget a name."""
    with Client(redis) as client:
        client.remove_lexicon(name)
    say(f"Removed the lexicon {name}.")
