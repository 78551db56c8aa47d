"""Ladders in words. It needs no models, so that a command can draw a ladder without loading them."""

from lexmill.games.wording import first_of
from lexmill.text.phrasing import counted
from lexmill.wire.result_line import Fields

NO_LADDER = {
    "different_lengths": "the words differ in length",
    "start_not_a_word": "{start!r} is not a word",
    "end_not_a_word": "{end!r} is not a word",
    "not_connected": "no chain of words joins them",
}


def chain(ladder: list[str]) -> str:
    return " → ".join(ladder)


def steps_between(least: int, most: int) -> str:
    return ("" if least == most else f"{least:,} to ") + counted(most, "step")


def no_ladder(result: Fields) -> str | None:
    """Why there is none, if there is none."""
    if not result["reason"]:
        return None
    return f"no ladder from {result['start']} to {result['end']}: " + NO_LADDER[result["reason"]].format(**result)


def all_ladders_summary(result: Fields) -> str:
    ladders = f"{counted(result['count'], 'ladder')} of {counted(result['steps'], 'step')}"
    return f"{ladders} from {result['start']} to {result['end']}" + first_of(len(result["ladders"]), result["count"])
