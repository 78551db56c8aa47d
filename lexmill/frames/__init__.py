"""Jobs and results as Arrow columns. Its modules need pyarrow, which is optional."""


def is_frame(value: object) -> bool:
    """A lazy one counts too, so that it gets a message of its own. A single column is an iterable like any other."""
    kind = type(value)
    return hasattr(kind, "columns") or (hasattr(kind, "__arrow_c_stream__") and hasattr(kind, "schema"))
