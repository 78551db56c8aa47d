import gzip
import io
import json
import zipfile

import pytest
import xlsxwriter
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from lexmill import InputError, TooLargeError
from lexmill.readers import json_jobs
from lexmill.readers.job_file import Reading, parse_jobs
from lexmill.readers.notes import Notes
from lexmill.wire.chunks import Refusal

JOBS = [
    {"kind": "ladder", "id": "007", "start": "été", "end": "null"},
    {"kind": "ladder", "id": "b", "start": "true", "end": "nan"},
]
JSON_LINES = "".join(json.dumps(job, ensure_ascii=False) + "\n" for job in JOBS)
CSV = "id,start,end\n007,été,null\nb,true,nan\n"


def numbered(data, kind=None, encoding=None, block=1 << 20, notes=None):
    data = data.encode() if isinstance(data, str) else data
    chunks = parse_jobs(
        (data[at : at + block] for at in range(0, len(data), block)), notes or Notes("jobs"), Reading(kind, encoding)
    )
    return [pair for chunk in chunks for pair in zip(chunk.lines, chunk.entries, strict=True)]


def read(data, **options):
    return [
        entry.message if isinstance(entry, Refusal) else json.loads(entry) for _, entry in numbered(data, **options)
    ]


def workbook(*sheets, row=0, col=0):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, cells in enumerate(rows, row):
                sheet.write_row(number, col, cells)
    return file.getvalue()


TEXTS = {
    "json lines": JSON_LINES,
    "array": json.dumps(JOBS, ensure_ascii=False),
    "pretty array": json.dumps(JOBS, indent=2, ensure_ascii=False),
    "pretty objects": "\n".join(json.dumps(job, indent=2, ensure_ascii=False) for job in JOBS),
    "csv": CSV,
    "tsv": CSV.replace(",", "\t"),
    "semicolons": "sep=;\n" + CSV.replace(",", ";"),
    "title and clutter": 'Ladders, for May\n\n ID , Start ,END,\n,,,\n"007", été ,null,\n\nb,true,nan,\n',
    "kind column": "Kind,id,start,end\nLadder,007,été,null\n,b,true,nan\n",
    "joined files": "id,start,end\n007,été,null\nid,start,end\nb,true,nan\n",
}
SAVINGS = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "excel": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "blank lines, no last newline": lambda text: ("\n \n" + text.rstrip()).encode(),
    "gzip in two parts": lambda text: gzip.compress(text.encode()[:9]) + gzip.compress(text.encode()[9:]),
    "pzstd": lambda text: b"P*M\x18\x04\0\0\0\0\0\0\0" + zstandard.compress(text.encode()),
    "zstd": lambda text: zstandard.compress(text.encode("utf-16")),
}


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("block", [1, 7, 1 << 20])
def test_every_form_gives_the_same_jobs_however_it_arrives(text, saving, block):
    assert read(SAVINGS[saving](TEXTS[text]), block=block) == JOBS


def test_a_workbook_gives_the_same_jobs_with_their_row_numbers():
    rows = [["My ladders"], [], ["ID", "Start", "End"], ["007", "été", "null"], [], ["b", True, "nan"]]
    data = workbook([["Notes"]], rows, row=2, col=1)
    assert (read(data), [line for line, _ in numbered(data)]) == (JOBS, [6, 8])
    assert read(workbook([["letters", "limit"], ["hat", 5]], [["letters"], ["at"]])) == [
        {"kind": "scrabble", "letters": "hat", "limit": "5"},
        {"kind": "scrabble", "letters": "at"},
    ]


def test_a_workbook_with_a_stray_far_cell_is_refused():
    with pytest.raises(TooLargeError, match="1,000,001 rows by 16,001 columns"):
        read(workbook([["x"]], row=1_000_000, col=16_000))


def test_an_accent_that_first_comes_late_is_still_read():
    assert (
        read(("start,end\n" + "cat,dog\n" * 50_000 + "été,ôté\n").encode("cp1252"), block=65536)[-1]["start"] == "été"
    )


def test_encoding_overrules_and_a_line_that_it_cannot_read_fails_alone():
    assert read("letters\nżółw\n".encode("cp1250"), encoding="cp1250")[0]["letters"] == "żółw"
    for data in (CSV, JSON_LINES):
        first, second = read(data.encode("cp1252"), encoding="utf-8")
        assert ("--encoding" in first, second) == (True, JOBS[1])


def test_lines_are_those_of_the_file():
    assert [line for line, _ in numbered('[\n {"a":\n "]"},\n\n {oops}, 3\n]')] == [2, 5, 5]
    assert [line for line, _ in numbered('title\ngrid,words\n"ab\ncd",x\n\nef,y\n')] == [3, 6]


@pytest.mark.parametrize(
    "cell", ["cat dog", "cat, dog", "cat;dog;", "cat\ndog", "cat -> dog", '[""cat"", ""dog""]', "['cat', 'dog']"]
)
def test_lists_in_a_cell(cell):
    assert read(f'ladder\n"{cell}"\n') == [{"kind": "ladder.check", "ladder": ["cat", "dog"]}]


def test_a_grid_and_phrases_in_cells():
    assert read('grid,words,wrap\nc a t/d o g,"hot dog, cat",TRUE\n') == [
        {"kind": "puzzle", "grid": ["c a t", "d o g"], "words": ["hot dog", "cat"], "wrap": "TRUE"}
    ]


def test_other_columns_travel_in_meta():
    assert read("Title,start,end,steps,meta.avoid,\nOne,cat,dog,3,x,y\n") == [
        {
            "kind": "ladder",
            "start": "cat",
            "end": "dog",
            "meta": {"Title": "One", "steps": "3", "avoid": "x", "column 6": "y"},
        }
    ]


def test_the_filled_cells_tell_each_rows_kind():
    assert [job["kind"] for job in read("start,end,letters,Min Length\ncat,dog,,\n,,hat,3\n")] == ["ladder", "scrabble"]


@pytest.mark.parametrize(
    ("text", "kind", "jobs"),
    [
        ("# mine\ncat dog\n\nhat,cot\nape -> man\n", "ladder", [("cat", "dog"), ("hat", "cot"), ("ape", "man")]),
        ("cat,dog\nstart,end\n", "ladder", [("cat", "dog"), ("start", "end")]),
        ("start end\ncat dog\n", "ladder", [("cat", "dog")]),
        ("hat\nletters\nA, B, ?\n", "scrabble", [("hat",), ("letters",), ("A, B, ?",)]),
        ("Letters\nhat\n", "scrabble", [("hat",)]),
        ('{"letters": "hat"}\n{"kind": "ladder", "start": "a"}\n', "scrabble", [("hat",), ("a",)]),
    ],
)
def test_kind_reads_a_plain_list(text, kind, jobs):
    found = read(text, kind=kind)
    assert ([tuple(job.values())[1:] for job in found], found[0]["kind"]) == (jobs, kind)


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("cat dog cow\ncat dog\n", "ladder", "expected start and end, but 'cat dog cow' has 3 words"),
        ("start,end,avoid\ncat,dog,cot,cog\ncat,dog\n", None, "the row has more cells than the header"),
        ('start,end\n"hat,cot\ncat,dog\n', None, "a quoted cell is not properly closed"),
        ("start,end\n#N/A,cot\ncat,dog\n", None, "the cell under 'start' shows the error #N/A"),
        ("#REF! cot\ncat dog\n", "ladder", "a cell shows the error #REF!"),
        ('start,end\n"cat"s,dog\ncat,dog\n', None, "a quoted cell is not properly closed"),
        (
            "kind,start,end,avod\nladder,cat,dog,cot\nladder,cat,dog,\n",
            None,
            "the column 'avod' looks like a misspelt 'avoid'",
        ),
    ],
)
def test_a_bad_row_fails_alone(text, kind, cause):
    bad, good = read(text, kind=kind)
    assert bad.startswith(cause)
    assert good == {"kind": "ladder", "start": "cat", "end": "dog"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("strat,end\ncat,dog\n", "line 1: the column 'strat' looks like a misspelt 'start'"),
        ("letters,limt\nhat,3\n", "line 1: the column 'limt' looks like a misspelt 'limit'"),
        ("start,end,End\ncat,dog,cow\n", "two columns are named 'End'"),
        ("word\ncat\n", "fit ladder.neighbors and ladder.tree and lexicon.contains; add a `kind` column"),
        ("cat dog\n", "for a plain list, give --kind"),
        ("cold,warm\nrack,pins\nlead,gold\n", "line 2: this could be the header, or a job like line 1"),
        ("rack,pins\nlead,gold\n", "line 1: this could be the header, or a job like line 2"),
        ('[{"kind": "ladder"},\n{"kind": ', "line 2: the job that begins here is never closed"),
        ('[{"kind": "ladder"},', "no closing"),
        (gzip.compress(JSON_LINES.encode(), mtime=0)[:-9], "is cut off"),
        (zstandard.compress(JSON_LINES.encode())[:-2], "is cut off"),
        (workbook([["x"]])[:-50], "no .xlsx workbook"),
        (bytes(range(256)), "not a text file"),
    ],
    ids=lambda value: repr(value)[:25],
)
def test_a_file_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(InputError, match=r"^jobs") as failure:
        read(data)
    assert cause in str(failure.value)


@given(
    st.lists(st.dictionaries(st.text(), st.recursive(st.text() | st.integers(), st.lists)), min_size=1),
    st.sampled_from([None, 1]),
    st.integers(1, 50),
)
def test_any_array_is_cut_into_its_items(items, indent, block):
    assert read(json.dumps(items, indent=indent), block=block) == items


@pytest.mark.parametrize(
    "filling", ['\\"' * 500_000, 'x", "b": [' + "[],\n" * 100_000 + "[]]"], ids=["quotes", "lines"]
)
def test_a_long_job_is_scanned_only_a_few_times_over(monkeypatch, filling):
    scanned, skip = [], json_jobs.skip

    def counted_skip(pattern, text, at):
        scanned.append((end := skip(pattern, text, at)) - at + 1)
        return end

    monkeypatch.setattr(json_jobs, "skip", counted_skip)
    assert len(numbered('[{"a": "' + filling + "\n}, {}]", block=1 << 15)) == 2
    assert len(filling) < sum(scanned) < 10 * len(filling)


def test_another_zip_file_is_no_workbook():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("jobs.csv", CSV)
    with pytest.raises(InputError, match=r"no \.xlsx workbook"):
        read(file.getvalue())


def noted(data, **options):
    notes = Notes("jobs")
    return read(data, notes=notes, **options), notes.sentences()


def test_from_and_to_name_a_ladders_ends_and_a_row_among_them_is_no_header():
    jobs = read("From,To\ncold,warm\nhead,tail\nrack,pins\nlead,gold\nfire,wood\n")
    assert [(job["kind"], job["start"]) for job in jobs] == [
        ("ladder", start) for start in ("cold", "head", "rack", "lead", "fire")
    ]
    assert read("letters,From,To\nhat,me,you\n")[0]["meta"] == {"From": "me", "To": "you"}


@pytest.mark.parametrize("words", [["cord", "ward", "zzzz"], ["cat", "word", "dog"], ["words", "cat"]])
def test_a_word_like_a_field_is_a_job_in_a_plain_list(words):
    assert [job["word"] for job in read("\n".join(words), kind="lexicon.contains")] == words


def test_the_word_word_under_the_header_word_is_a_job():
    assert [job["word"] for job in read("word\ncat\nword\n", kind="lexicon.contains")] == ["cat", "word"]


@pytest.mark.parametrize(
    "rows",
    [
        ['2,"head,tail,B', "3,cat,dog,C", '4,lead,gold,D"'],
        ['2,head,tail,"B', "3,cat,dog", '4,lead,gold,D"'],
        ['2,head,"tail', "3,cat,dog", '4,lead,gold,"D"'],
        ['2,head,tail,"B', "3,cat,dog,C", "4,lead,gold,D"],
    ],
)
def test_a_stray_quote_costs_only_its_own_line(rows):
    entries = numbered("\n".join(["id,start,end,by", "1,cold,warm,A", *rows, "5,ape,man,E"]))
    assert [(line, isinstance(entry, Refusal)) for line, entry in entries] == [(n, n == 3) for n in range(2, 7)]
    assert entries[1][1].text == rows[0].encode()


def test_a_cell_may_hold_lines_of_text_or_of_a_list():
    (job,) = read('title,words,hint\nPets,"cat\ndog\nhen","Look up,\nthen down"\n')
    assert (job["words"], job["meta"]["hint"]) == (["cat", "dog", "hen"], "Look up,\nthen down")


@pytest.mark.parametrize("cell", ["1. red kite 2. owl", "1) red kite\n2) owl", "• red kite • owl", "- red kite, - owl"])
def test_list_marks_in_a_cell_are_not_words(cell):
    assert read(f'words\n"{cell}"\n')[0]["words"] == ["red kite", "owl"]


@pytest.mark.parametrize(
    ("text", "kind", "lists"),
    [
        ("3 3\nC A T\nR E S\nD O N\n", "puzzle.boggle", [["C A T", "R E S", "D O N"]]),
        ("Sunday board\nCAT\nRES\nDON\n\nAB\nCD\n", "puzzle.scan", [["CAT", "RES", "DON"], ["AB", "CD"]]),
        ("cat/res/don\nab cd\n", "puzzle.boggle", [["cat", "res", "don"], ["ab", "cd"]]),
        ("Pets\n\n1. cat\n2. guinea pig\n", "puzzle.generate", [["cat", "guinea pig"]]),
        ("cat, dog\nelm, oak\n", "puzzle.generate", [["cat", "dog"], ["elm", "oak"]]),
        ("cat\ncot\n\nhat\nhot\n", "ladder.check", [["cat", "cot"], ["hat", "hot"]]),
    ],
)
def test_a_list_may_take_a_line_or_a_block_of_lines(text, kind, lists):
    assert [list(job.values())[1] for job in read(text, kind=kind)] == lists


def test_a_line_of_sixteen_dice_is_refused_with_both_readings():
    with pytest.raises(InputError, match="line 1: this could be a 4×4 board, or one row"):
        read("perslatgsineters\nabcdefghijklmnop\n", kind="puzzle.boggle")


def test_what_is_left_out_of_a_table_is_noted():
    assert noted("Spring ladders\n\nstart,end\ncat,dog\nstart,end\n")[1] == [
        "jobs: left out line 1 ('Spring ladders') as a title above the header.",
        "jobs: left out line 5 ('start, end') as the header again.",
    ]
    assert noted("# one\n# two\ncat dog\n# three\n", kind="ladder")[1] == [
        "jobs: left out 3 lines (1 to 2, 4; the first is '# one') as a comment."
    ]


def test_every_sheet_is_read_or_noted_and_every_bad_cell_fails_its_row():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheets = {name: book.add_worksheet(name) for name in ("May", "Old", "Read me")}
        for sheet in sheets.values():
            sheet.write_column(0, 0, ["letters" if sheet.name != "Read me" else "Hello", "hat"])
        sheets["Old"].hide()
        sheets["May"].write_formula(2, 0, "=NA()", None, "#N/A")
        sheets["May"].write_formula(3, 0, '=LOWER("A")')
        sheets["May"].write_formula(4, 0, '=LOWER("AT")', None, "at")
        sheets["May"].write_blank(1_048_575, 30, None, book.add_format({"bold": True}))
    (hat, error, formula, at), notes = noted(file.getvalue())
    assert (hat["letters"], error, at["letters"]) == ("hat", "the cell under 'letters' shows the error #N/A", "at")
    assert "is a formula that has never been calculated" in formula
    assert notes == [
        "jobs, sheet 'Old': left out the sheet, which is hidden.",
        "jobs, sheet 'Read me': left out the sheet, which has no header row.",
    ]


def test_every_sheet_of_plain_lists_is_read():
    chunks = parse_jobs([workbook([["hat"]], [["cat"], ["at"]])], Notes("jobs"), Reading("scrabble"))
    assert [(chunk.sheet, chunk.lines) for chunk in chunks] == [("Sheet1", [1]), ("Sheet2", [1, 2])]


ODD_ROWS = ["", " , ,", "id,start,end,note", "a", "a,b,c,d,e", "a,#N/A,c", 'a,"b,c', 'a,b,c,"two\nlines"', "a, b ,,d"]


@given(st.lists(st.sampled_from(["1,cat,dog,x", *ODD_ROWS]), max_size=12), st.integers(1, 60))
def test_a_table_gives_the_same_jobs_however_it_arrives(rows, block):
    text = "".join(f"{row}\n" for row in ["id,start,end,note", *rows])
    assert numbered(text, block=block) == numbered(text)
