import click

from lexmill import Client, read_jobs
from lexmill.text.durations import parse_duration
from lexmill_cli import options
from lexmill_cli.solving.lexicon_option import choose_leaves, choose_lexicon
from lexmill_local.progress import progress_bar


@click.command()
@options.job_file
@click.option("--key", help="Makes it safe to repeat: the same key and content give the same batch.")
@click.option("--keep", default="7d", metavar="DURATION", show_default=True, help="How long to keep the results.")
@options.redis
def command(
    source: str,
    kind: str | None,
    defaults: dict[str, str],
    lexicon: str | None,
    encoding: str | None,
    leaves: str | None,
    key: str | None,
    keep: str,
    redis: str | None,
) -> None:
    """Once the id is printed, every job will get exactly one result."""
    job_file = read_jobs(source, kind=kind, encoding=encoding, defaults=defaults)
    words = choose_lexicon(lexicon, encoding)
    with Client(redis) as client, progress_bar("Submitting") as advance:
        job_file.on_progress = lambda jobs: advance(jobs, job_file.expected_total())
        batch = client.submit(
            job_file, lexicon=words, leaves=choose_leaves(leaves, encoding), key=key, keep=parse_duration(keep)
        )
    print(batch.id)
