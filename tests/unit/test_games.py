import json
import pickle

import pytest

from lexmill import InputError
from lexmill.games import outcome
from lexmill.games.kinds import KINDS
from lexmill.games.scrabble.review import GameReview, Judging
from lexmill.games.scrabble.rules.board import rows_of, write_cgp
from lexmill.readers.board_file import parse_board
from lexmill.readers.gcg import parse_game, read_game
from lexmill.wire.result_line import read_lines
from tests.support.environment import EXAMPLES, shared
from tests.support.solving import error_of, outcomes, results, solve

OPENING = ">a: ACTXYZ? 8G CAT +10 10\n"
BOARD = (EXAMPLES / "board.txt").read_text()


def review(game, words, **judging):
    asked = GameReview(game, Judging(**judging))
    return asked.turns(iter(read_lines("\n".join(map(json.dumps, outcomes(asked.jobs, words))).encode())))


def test_every_kind_of_line_is_followed():
    game = parse_game(
        OPENING
        + "#note this note\nruns on\n"
        + ">b: - +0 0\n>a: (challenge) +5 15\n>a: SXYZ 8g ...S +6 21\n>a: SXYZ -- +0 15\n"
        + ">b: QQ -Q +0 0\n>a: S 8G CATS +6 21 CATS\n"
        + ">b: QQ (time) -10 -10\n>a: (QQ) +40 61\n>b: QQ (QQ) -20 -30\n",
        "game",
    )
    assert [(turn.rack, turn.word, turn.exchanged, turn.is_withdrawn) for turn in game.turns] == [
        ("ACTXYZ?", "CAT", "", False),
        (None, "", "", False),
        ("SXYZ", "CATS", "", True),
        ("QQ", "", "Q", False),
        ("S", "CATS", "", False),
    ]
    assert rows_of(game.board)[7] == "......CATS....."


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (">b: ABC 8G", "expected `>player: rack move"),
        ("b: ABC 9G AB +4 4", "expected `>player: rack move"),
        (">b: ABC 88 AB +4 4", "'88' is no place"),
        (">b: DOG 8G DOG +4 4", "G8 already holds C, not D"),
        (">b: DOG 1A D.G +4 4", "there is no tile at B1"),
        (">b: DOG 1N DOG +4 4", "DOG at 1N runs off the board"),
        (">b: ABCDEFGH - +0 0", "has more than 7 tiles"),
        (">b: [CH]A - +0 0", "tiles of several letters"),
        (">b: ABC -- -10 0", "'b' has no play to withdraw"),
    ],
)
def test_a_malformed_line_is_named(line, cause):
    with pytest.raises(InputError, match=r"^game, line 2: ") as failure:
        parse_game(OPENING + line, "game")
    assert cause in str(failure.value)


@pytest.mark.parametrize(
    ("header", "encoding"), [("", "latin-1"), ("#character-encoding UTF-8\n", "utf-8"), ("", "utf-8-sig")]
)
def test_the_formats_own_encoding_rule(tmp_path, header, encoding):
    (tmp_path / "game.gcg").write_text(header + OPENING.replace(">a", ">é"), encoding)
    assert read_game(tmp_path / "game.gcg").turns[0].player == "é"


def test_a_review_shows_the_best_move_the_bingos_and_the_phonies():
    game = parse_game(">a: AEINRST 8G RAT +6 6\n>b: XYZ 9G XY +31 31\n>b: XYZ -- -31 0\n>a: - +0 6\n", "game")
    first, phony, unknown = review(game, ["rat", "retains", "nastier", "ay"])
    assert (first.best, first.best_score, first.points_lost, first.bingos_missed) == (
        "8B NASTIER",
        66,
        60,
        ["NASTIER", "RETAINS"],
    )
    assert (phony.withdrawn, phony.score, phony.not_in_lexicon) == (True, 0, ["XY", "RX"])
    assert (unknown.played, unknown.best) == ("pass", None)


def test_a_review_values_the_tiles_kept_and_judges_a_withdrawn_play_as_a_pass():
    text = ">a: AEIRST? 8G SAt +4 4\n>b: AEIQUUV 9G QV +9 9\n>b: AEIQUUV -- -9 0\n>a: EIIIRSU -3 +0 4\n"
    kept, withdrawn, unknown = review(parse_game(text, "game"), ["at", "sat"])
    assert (kept.points_lost, kept.judged_by, kept.equity_lost > 20) == (2, "equity", True)
    assert (withdrawn.best_play.split()[0], withdrawn.equity_lost > 10) == ("exchange", True)
    assert (unknown.equity_lost, unknown.note, unknown.best_play is None) == (None, None, False)


def test_a_review_solves_the_endgame(enable):
    turns = review(read_game(shared("scrabble/gcg/vs_frentz.gcg")), enable)
    assert (turns[0].judged_by, turns[-1].judged_by, turns[-1].equity_lost is None) == ("equity", "endgame", False)


def test_replaying_real_games_gives_their_recorded_scores():
    expected = json.loads(shared("scrabble/gcg/expected.json").read_text())
    for path in sorted(shared("scrabble/gcg").glob("*.gcg")):
        game = read_game(path, tiles="polish" if "polish" in path.name else None)
        plays = [turn for turn in game.turns if turn.place]
        words = {word.lower() for turn in review(game, ["zzz"], has_leaves=False) for word in turn.not_in_lexicon}
        assert [(turn.note, turn.not_in_lexicon) for turn in review(game, words, has_leaves=False)] == [
            (None, [])
        ] * len(game.turns), path
        if facts := expected.get(path.name):
            found = (len(plays), sum(turn.is_withdrawn for turn in plays))
            assert found == (facts["placements"], facts["withdrawn"])


@pytest.mark.parametrize(
    "restyle",
    [
        lambda rows: ["My game", "", *rows, ""],
        lambda rows: [row.lower().replace(".", " ") for row in rows],
        lambda rows: [" ".join(row) + " " for row in rows],
        lambda rows: [";".join(row).replace(".", "") for row in rows],
        lambda rows: [
            ",A,B,C,D,E,F,G,H,I,J,K,L,M,N,O",
            *(f"{n}," + ",".join(row).replace(".", "") for n, row in enumerate(rows, 1)),
        ],
        lambda rows: [
            "   A B C D E F G H I J K L M N O",
            "-" * 33,
            *(f"{n:2}|{' '.join(row)}|" for n, row in enumerate(rows, 1)),
        ],
        lambda rows: [write_cgp("".join(rows), "A")],
    ],
)
def test_a_board_as_people_type_it(restyle):
    assert parse_board("\n".join(restyle(BOARD.split())), "board", None).rows == BOARD.split()


def test_a_ragged_board_names_the_line():
    with pytest.raises(InputError, match="board, line 8: a row has 15 squares, not 14"):
        parse_board(BOARD.replace("WHEAT.", "WHEAT"), "board", None)


EMPTY_CGP = "/".join(["15"] * 15)


@pytest.mark.parametrize(
    ("options", "rack", "score"),
    [
        ("", "AEINRST", 66),
        ("bb 35;", "AEINRST", 51),
        ("lex FRA20;", "KIWI", 44),
        ("lex FRA20; ld english;", "KIWI", 22),
    ],
)
def test_a_cgp_is_scored_by_its_own_rules_as_a_job_and_as_a_file(options, rack, score):
    cgp, words = f"{EMPTY_CGP} {rack}/ 0/0 0 {options}", ["kiwi", "retains"]
    rows, (tiles, _), _ = parse_board(f"A title\n{cgp}\n", "board", None)
    as_file = {"board": rows, "rack": rack, "tiles": tiles.name, "bingo_bonus": tiles.bingo_bonus}
    assert [solve("scrabble.moves", words, **job)["moves"][0]["score"] for job in ({"cgp": cgp}, as_file)] == [
        score
    ] * 2


def test_a_cgp_is_played_on_the_lexicon_that_it_names_if_that_is_stored():
    job = {"kind": "scrabble.moves", "cgp": f"{EMPTY_CGP} ZQX/ 0/0 0 lex CSW21;"}
    own, chosen = results([job, {**job, "lexicon": "common"}], csw21=["zqx"])
    assert (own["count"], chosen["count"]) == (3, 0)


@pytest.mark.parametrize(
    ("option", "pragma", "cause"),
    [
        ("var wordsmog", "game-type wordsmog", "the variant 'wordsmog' is not supported"),
        ("bdn SuperCrosswordGame", "board-layout SuperCrosswordGame", "the board 'SuperCrosswordGame' is not"),
        ("lex NSF23", "lexicon NSF23", "is played with norwegian tiles"),
    ],
)
def test_rules_that_we_do_not_play_are_refused(option, pragma, cause):
    assert cause in error_of("scrabble.moves", cgp=f"{EMPTY_CGP} A/ 0/0 0 {option};")[1]
    with pytest.raises(InputError, match=cause):
        parse_game(f"#{pragma}\n{OPENING}", "game")


def test_a_games_lexicon_implies_its_tiles():
    (turn,) = review(parse_game("#lexicon FRA24\n>a: IIKWAEE 8E KIWI +44 44\n", "game"), ["kiwi"], has_leaves=False)
    assert (turn.best_score, turn.note) == (44, None)


def test_a_partly_known_rack_is_marked_and_not_judged():
    (turn,) = review(parse_game(">a: ACT 8G AT +4 4\n", "game"), ["at", "cat"])
    assert (turn.rack_known, turn.best, turn.points_lost) == (False, None, None)


def test_a_short_rack_is_whole_once_the_bag_is_empty():
    partly = read_game(shared("scrabble/gcg/vs_frentz.gcg")).turns
    assert [turn.rack for turn in partly if not turn.is_rack_known] == [
        "KNOO",
        "EPY",
        "AEFS",
        "GLU",
        "MTU",
        "GOUV",
        "HOQT",
    ]
    whole = read_game(shared("scrabble/gcg/guy_vs_bot.gcg")).turns
    assert all(turn.is_rack_known for turn in whole)
    assert len(whole[-1].rack) < 7


def test_a_line_that_is_no_turn_is_noted(caplog):
    parse_game(OPENING + "#note one\nand two\n>b: - +0 0\na plays DOG\n", "game")
    assert caplog.messages == [
        "game: left out line 5 ('a plays DOG'), since a turn begins with > and a remark with #note."
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_parts_that_are_made_in_bulk_are_the_models_that_pydantic_makes(kind, monkeypatch):
    monkeypatch.setattr(outcome, "SHORT_LINE", 0)
    line = json.dumps(outcomes([KINDS[kind].example])[0]).encode()
    made, validated = outcome.parse_outcome(line), outcome.outcome_adapter().validate_json(line)
    assert pickle.loads(pickle.dumps(made)) == made.model_copy(deep=True) == validated
    assert made.model_dump_json(exclude_unset=True) == validated.model_dump_json(exclude_unset=True)
