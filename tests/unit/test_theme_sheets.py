import pytest

from lexmill import InputError
from lexmill.readers.notes import Notes
from tests.unit.test_job_files import numbered, read, workbook

THEMES = {"Birds": ["owl", "red kite", "wren"], "Fruit": ["fig", "plum"]}
SHEETS = {
    "a row each": "Theme,Word 1,Word 2,Word 3\nBirds,owl,red kite,wren\nFruit,fig,plum,\n",
    "fewer names than words": "Spring book,,\n\nTITLE,word1,word2\nBirds,owl,red kite,wren\n\nFruit,,fig,plum\n",
    "words that run on": "Theme,Words,,\nBirds,owl,red kite,wren\nFruit,fig,plum,\n",
    "a list in a cell": 'Theme,Words\nBirds,"owl, red kite, wren"\nFruit,"fig, plum"\n',
    "a word a row": "Theme,Word\nBirds,owl\nBirds,red kite\nBirds,wren\nFruit,fig\nFruit,plum\n",
    "mixed rows": "Word,Theme\nowl,Birds\nfig,Fruit\nred kite,birds \nplum,Fruit\nwren,Birds\n",
    "the theme once": "Theme,Words\nBirds,owl\n,red kite\n,wren\n,\nFruit,fig\n,plum\n",
    "a column each": "Birds,Fruit\nowl,fig\nred kite,plum\nwren,\n",
    "columns under a title": "My book,,\n\nBirds,,Fruit\nowl,,fig\nred kite,,plum\nwren,,\n",
    "labelled columns": "Theme,Birds,Fruit\nWord 1,owl,fig\nWord 2,red kite,plum\nWord 3,wren,\n",
}


def themes_in(jobs):
    assert {job["kind"] for job in jobs} == {"puzzle.generate"}
    return {next(iter(job["meta"].values())): job["words"] for job in jobs}


@pytest.mark.parametrize("kind", [None, "puzzle.generate"])
@pytest.mark.parametrize("layout", SHEETS)
def test_every_layout_gives_the_same_puzzles(layout, kind):
    text = SHEETS[layout]
    assert themes_in(read(text, kind=kind)) == THEMES
    if '"' not in text:
        assert themes_in(read(text.replace(",", ";"), kind=kind)) == THEMES
        assert themes_in(read(workbook([line.split(",") for line in text.splitlines()]), kind=kind)) == THEMES


@pytest.mark.parametrize(
    "text",
    [
        "Theme,Difficulty,Size,Word 1,Word 2\nBirds,Easy,12x10,owl,wren\n",
        "Theme,Word,Difficulty,Size\nBirds,owl,,12x10\nBirds,wren,Easy,\n",
        'Title,Words,Difficulty,Size\nBirds,"owl, wren",Easy,12x10\n',
        "Theme,Birds\nDifficulty,Easy\nSize,12x10\nWords,owl\n,wren\n",
    ],
)
def test_difficulty_and_size_take_effect(text):
    (job,) = read(text)
    assert (job["level"], job["size"], job["words"]) == ("Easy", "12x10", ["owl", "wren"])


def test_a_theme_has_a_puzzle_for_each_difficulty_and_clues_are_noted():
    text = "Theme,Word,Difficulty,Clue\nBirds,owl,easy,Hoots\n,hen,,Clucks\n,ptarmigan,hard,\n"
    assert [(job["meta"]["Theme"], job["level"], job["words"]) for job in read(text)] == [
        ("Birds", "easy", ["owl", "hen"]),
        ("Birds", "hard", ["ptarmigan"]),
    ]
    numbered(text, notes=(notes := Notes("jobs")))
    assert "left out the column 'Clue'" in " ".join(notes.sentences())


def test_an_error_in_a_cell_fails_its_theme_alone():
    failed, made = read("Theme,Word 1,Word 2\nBirds,owl,#N/A\nFruit,fig,plum\n")
    assert (failed, made["words"]) == ("a word's cell shows the error #N/A", ["fig", "plum"])


def test_rows_that_could_be_columns_are_refused_with_a_way_out():
    text = "birds,fruit,trees\nowl,fig,oak\nwren,plum,elm\n"
    with pytest.raises(InputError, match="line 1: 'birds, fruit, trees' could be titles of columns"):
        read(text, kind="puzzle.generate")
    assert [job["words"][0] for job in read("Themes\n" + text)] == ["owl", "fig", "oak"]
    assert [job["words"][0] for job in read("Words\n" + text)] == ["birds", "owl", "wren"]


@pytest.mark.parametrize(
    "text",
    [
        "First,Last\ncat,dog\ncold,warm\n",
        "Source,Target,Note\ncat,dog,first\ncold,warm,second\n",
        "Guess,Team,Room\ncat,red,Hall\nzebra,red,Attic\n",
        "Name,Age,Height\nAl,7,120\nBo,8,130\n",
    ],
)
def test_other_tables_are_not_taken_for_themes(text):
    with pytest.raises(InputError, match="no header row"):
        read(text)


def test_columns_in_one_case_are_told_by_their_uneven_lengths():
    assert themes_in(read("BIRDS,FRUIT\nOWL,PLUM\nWREN,LEMON\nKITE,\n")).keys() == {"BIRDS", "FRUIT"}


def test_a_remark_beside_a_spaced_list_is_no_word():
    (job,) = read("Title,Words,\nPets,cat dog hen,check\n")
    assert job["words"] == ["cat", "dog", "hen"]


def test_pairs_with_their_steps_are_still_ladders_to_solve():
    assert [job["kind"] for job in read("start,end,steps\ncat,dog,3\n")] == ["ladder"]
