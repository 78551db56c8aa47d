"""A ladder in one string, as people and models write it."""

import re

STEP_NUMBER = re.compile(r"(?<!\w)(?:step\s*+\d++\s*+[.):]?|\d++[.):](?!\d)|^\d++(?=\s))", re.IGNORECASE | re.MULTILINE)
BETWEEN_WORDS = re.compile(r"(?:[\s,;|/>=$•\-–—←-⇿➔-➿⟰-⟿⬀-⬑\ufe0f，、]|\\(?:to|[lL]ongrightarrow|[rR]ightarrow)\b)+")
AROUND_WORDS = "\"'`“”‘’«»*_()[]{}.!"


def split_ladder(text: str) -> list[str]:
    """Numbers of steps, quotes and emphasis are dropped. Anything else is taken for a word, and so is judged."""
    parts = BETWEEN_WORDS.split(STEP_NUMBER.sub(" ", text))
    return [word for part in parts if (word := part.strip(AROUND_WORDS))]
