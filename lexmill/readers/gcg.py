"""GCG, the format in which Scrabble games are recorded."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager

from lexmill import limits
from lexmill.errors import InputError
from lexmill.games.scrabble.rules.board import parse_place, play, word_at
from lexmill.games.scrabble.rules.game import Game, Turn, mark_known_racks
from lexmill.games.scrabble.rules.named_rules import read_rules
from lexmill.readers.notes import Notes
from lexmill.readers.source import Source, read_bytes, source_name
from lexmill.readers.text import decode
from lexmill.text.phrasing import quote

EVENT = re.compile(
    r">\s*(?P<player>[^:]+):(?P<action>(?:\s+\S+){1,3}?)\s+(?P<score>[+-]{1,2}\d{1,6})\s+(?P<total>-?\d{1,6})(?:\s.*)?"
)
UNMARKED_EVENT = re.compile(r"[^\s#:]+:\s.*\s[+-]\d+\s+-?\d+")
ENCODING = re.compile(rb"^#character-encoding[ \t]+([!-~]+)", re.MULTILINE)
RULE_PRAGMAS = {"tile-distribution": "tiles", "lexicon": "lexicon", "game-type": "variant", "board-layout": "board"}
RULE_PRAGMA = re.compile(rf"^[ \t]*#({'|'.join(RULE_PRAGMAS)})[ \t]+(\S+)", re.MULTILINE | re.IGNORECASE)
MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def read_game(source: Source, *, tiles: str | None = None, encoding: str | None = None) -> Game:
    return game_in(read_bytes(source, limits.JOB_BYTES), source_name(source), tiles, encoding)


def game_in(data: bytes, name: str, tiles: str | None, encoding: str | None) -> Game:
    if not encoding and not data.startswith(MARKS):
        # The format's own rule: ISO 8859-1, unless the file names another.
        declared = ENCODING.search(data)
        encoding = declared[1].decode() if declared else "latin-1"
    return parse_game(decode(data, name, encoding), name, tiles)


def parse_game(text: str, name: str, tiles: str | None = None) -> Game:
    named = {RULE_PRAGMAS[pragma.lower()]: value for pragma, value in RULE_PRAGMA.findall(text)}
    try:
        game = Game(name, *read_rules(tiles, **named))
    except ValueError as error:
        raise InputError(f"{name}: {error}") from None
    notes, is_in_note = Notes(name), False
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        try:
            if line.startswith(">") or UNMARKED_EVENT.fullmatch(" ".join(line[:200].split())):
                follow_event(game, number, " ".join(line.split()))
                is_in_note = False
            elif line.startswith("#"):
                is_in_note = line.startswith(("#note", "#description"))
            elif line and not is_in_note:
                notes.about(number, line, "left out {}, since a turn begins with > and a remark with #note")
        except ValueError as error:
            raise InputError(f"{name}, line {number}: {error}") from None
    if not game.turns:
        raise InputError(f"{name} holds no turns; GCG has a line such as `>Ann: AEINRST 8D RETAINS +66 66` for each")
    mark_known_racks(game)
    game.notes = notes.publish()
    return game


def follow_event(game: Game, line: int, text: str) -> None:
    event = EVENT.fullmatch(text)
    if not event:
        raise ValueError(f"expected `>player: rack move +score total`, not {quote(text)}")
    player, (*before, last) = event["player"].strip(), event["action"].split()
    score = int(event["score"].lstrip("+-")) * (-1 if "-" in event["score"] else 1)
    scores, game.totals[player] = game.scores_for(player), int(event["total"])
    if last == "--":
        withdraw(game, player)
    elif last.startswith("-") and len(before) < 2:
        game.turns.append(
            Turn(line, player, read_rack(game, before), game.board, score, exchanged=last[1:], scores=scores)
        )
    elif re.fullmatch(r"\(.*\)", last) and len(before) < 2 and not any(map(str.isdigit, "".join(before))):
        pass  # a challenge, a time penalty or the tiles left at the end, which is no turn
    elif before:
        place = parse_place(before.pop())
        with naming_other_tiles():
            word = game.tiles.read_play(last)
        after = play(game.board, place, word)
        game.turns.append(
            Turn(
                line,
                player,
                read_rack(game, before),
                game.board,
                score,
                place,
                word_at(after, place, len(word)),
                scores=scores,
            )
        )
        game.board = after
    else:
        raise ValueError(f"{quote(last)} is no play, pass, exchange or adjustment")


@contextmanager
def naming_other_tiles() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{error}; --tiles names another") from None


def read_rack(game: Game, typed: list[str]) -> str | None:
    with naming_other_tiles():
        rack = game.tiles.read_rack("".join(typed)).upper()
    if len(rack) > limits.RACK_TILES:
        raise ValueError(f"the rack {quote(rack)} has more than {limits.RACK_TILES} tiles")
    return rack or None


def withdraw(game: Game, player: str) -> None:
    turn = next((turn for turn in reversed(game.turns) if turn.place), None)
    if not turn or turn.player != player or turn.is_withdrawn:
        raise ValueError(f"{quote(player)} has no play to withdraw")
    game.board, turn.is_withdrawn = turn.board, True
