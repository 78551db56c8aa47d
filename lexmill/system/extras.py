"""Libraries that are installed only on request."""

from importlib.util import find_spec

from lexmill.errors import InputError


def require_arrow(what: str) -> None:
    """`what` is the subject of the message."""
    if find_spec("pyarrow") is None:
        raise InputError(f"{what} needs pyarrow; install it with `pip install pyarrow`, or Lexmill's extra `arrow`")
