import json

import pytest

from lexmill import InputError, TooLargeError, read_word_list
from lexmill.lexicons.word_list import WordList
from lexmill.readers.word_list import parse_word_list
from tests.support.environment import shared
from tests.unit.test_job_files import SAVINGS, workbook

WORDS = ["ant", "bee", "cat", "dog", "été"]


@pytest.mark.parametrize(
    "text",
    [
        "ant bee cat dog été".replace(" ", "\n"),
        "ANT\nBEE\nCAT\nDOG\nE\u0301TE\u0301\n",
        '[\n"ant",\n"bee",\n\'cat\',\n"dog",\n"été"\n]',
        "5\nant/S\nbee/SM\ncat\ndog/X po:noun\nété\n",
        "ant;50\nbee;50\nhot dog;60\ncat;40\ndog;1\nété;25\n",
        "Big Word List (2020), with definitions\n\nANT an insect\nBEE another\nCAT a pet\nDOG to follow\nÉTÉ summer\n",
        "# animals\n* mostly\nant*2,3\nbee+1\ncat 2\ndog\nété\ndon't\nx-ray\nQ*bert\nb4\n",
        "My favourite words\nmade in May\ndog\nant\ncat\nbee\nété\n",
        "Zoo\nant\nbee\ncat\ndog\nété\n",
        "Animals\n\ndog\nant\ncat\nbee\nété\n",
        "animals\n=======\ndog\nant\ncat\nbee\nété\n",
        "word\nant\nbee\ncat\ndog\nété\n",
        "Word\ndog\nant\ncat\nbee\nété\n",
        "A title here\n\nword\tmeaning\nant\tan insect\nbee\tanother\ncat\ta pet\ndog\tto follow\nété\tsummer\n",
        "sep=;\nscore;Word\n5;ant\n4;bee\n3;hot dog\n;cat\n2;dog\n1;été\n",
        "ant\t5E+01\nbee\t50\nhot dog\t60\ncat\tn/a\ndog\t1\nété\t25\n",
        "Animals\ndog\nant\ncat\nbee\nété\n",
        "Dog\nant\ncat\nbee\nété\n",
        '["ant", "bee", "cat", "dog", "été"]',
        '{"ant": 1, "bee": 1, "cat": 1, "dog": 1, "été": 1}',
        '{"name": "zoo", "words": ["ant", "bee", "cat", "dog", "été"]}',
        "".join(f'{{"word": "{word}", "hint": "animal"}}\n' for word in WORDS),
        "// zoo\nconst LIST = [\n'ant', 'bee',\n'cat', 'dog', 'été',\n];\nexport default LIST;\n",
        'WORDS = ("ant", "bee", "cat", "dog", "été")',
        "9120 ANT\n 877 BEE\n  45 CAT\n4,DOG\n3\tÉTÉ\t0.5\n",
        "1. ant\n2. bee\n3. cat\n4. dog\n5. été\n",
        "* ant\n* bee\n* cat\n* dog\n* été\n",
        "5\n\tSample notes about the list\n\twritten\nant/T\nbee/N\ncat/N\ndog\nété\n",
        "dog cat\nant bee\nété\n",
        "dog, cat, ant, bee, été\n",
        "ant\nice cream\nbee\ncat\ndog\nété\n",
        "ant an insect\nbee a flying insect\ncat a pet\ndog the other pet\nété summer\n",
        "ant,noun\nbee,noun\ncat,noun\ndog,verb\nété,noun\n",
        "\tword\tcount\n0\tant\t1\n1\tbee\t1\n2\tcat\t1\n3\tdog\t1\n4\tété\t1\n",
        "ａｎｔ\nb\u00adee\ncat\u200b\ndog\nété\n",
        "Group,Use\nword,count\nant,1\nbee,1\ncat,1\ndog,1\nété,1\nTotal,5\n",
        "ant\n\nbee\n\ncat\n\ndog\n\nété\n",
    ],
)
def test_forms_of_one_list(text):
    assert parse_word_list(text, "list").words == WORDS


@pytest.mark.parametrize("saving", SAVINGS)
def test_ways_of_saving_it(tmp_path, saving):
    (tmp_path / "list.txt").write_bytes(SAVINGS[saving]("\n".join(WORDS) + "\n"))
    assert read_word_list(tmp_path / "list.txt").words == WORDS


def test_a_workbook(tmp_path):
    (tmp_path / "list.xlsx").write_bytes(workbook([["Word", "Score"], *([word, 5] for word in WORDS)]))
    assert read_word_list(tmp_path / "list.xlsx").words == WORDS


def test_the_word_word_may_begin_a_list():
    assert parse_word_list("word\nward\ncord\ncard\n", "list").words == ["card", "cord", "ward", "word"]


def test_a_first_word_that_might_be_a_title_is_kept_and_named(caplog):
    assert "dog" in parse_word_list("Dog\nant\ncat\nbee\n", "list").words
    assert "took line 1 ('Dog') for a word; if it is a title" in caplog.text


def test_an_entry_with_a_definition_is_no_header():
    assert parse_word_list("cat,a pet\nterm,a name\ndog,another\n", "list").words == ["cat", "dog", "term"]


def test_ligatures_and_joiners_are_read_as_people_see_them():
    assert parse_word_list("4\nĳs/Aa\nwĳn/Bb\npĳn/Bb\nkaas/Aa\n", "list").words == ["ijs", "kaas", "pijn", "wijn"]
    assert len(parse_word_list("کتاب\nکتاب\u200cها\nخانه\n", "list")) == 3


def test_scripts_with_vowel_marks():
    assert parse_word_list("हिंदी\nकिताब\n", "list").words == ["किताब", "हिंदी"]


def test_what_is_left_out_is_counted(caplog):
    parse_word_list("cat\ndon't\nx-ray\n", "list")
    assert "list: left out 2 lines (2 to 3;" in caplog.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no words"),
        ("word,count\n", "holds no words"),
        ("# none\n1\n2\n", "holds no words"),
        ("horse,cheval\ncow,vache\n", "could be several words of the list, or one word and a remark"),
    ],
)
def test_a_file_with_no_list_is_an_error(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_word_list(text, "list")


def test_a_word_past_the_limit_is_refused():
    with pytest.raises(TooLargeError, match="64 letters"):
        parse_word_list("a" * 65, "list")


def test_published_lists():
    expected = json.loads(shared("word-lists/expected.json").read_text())
    assert {name: read_word_list(shared(f"word-lists/{name}")).words for name in expected} == expected
    assert len(read_word_list(shared("lexicons/words.dat"))) == 5757


@pytest.mark.parametrize(
    "text",
    [
        "cat 1200\nant 7\nbee 30\n",
        "1200 cat\n7 ant\n30 bee\n",
        "1\tcat\t1000\n2\tCat\t200\n3\tbee\t30\n4\tant\t7\n",
        'word,letter count,Frequency\nant,3,7\ncat,3,"1,200"\nbee,3,30\n',
        "word;count\nant;7\ncat;1.200\nbee;30\n",
        '{"ant": 7, "bee": 30, "cat": 1200}',
        '[{"word": "ant", "count": 7}, {"word": "bee", "count": 30}, {"word": "cat", "count": 1200}]',
    ],
)
def test_counts_are_kept_and_stored(text):
    words = parse_word_list(text, "list")
    assert (words.words, words.counts.split()) == (["ant", "bee", "cat"], [b"7", b"30", b"1200"])
    assert WordList.unpack("list", words.pack()) == words
    assert words.sha256 == WordList.of("list", words.words).key != words.key


@pytest.mark.parametrize("text", ["1. ant\n2. bee\n3. cat\n", "word,score\nant,3\nbee,5\n", "ant;50\nbee;50\n"])
def test_other_numbers_are_no_counts(text):
    assert parse_word_list(text, "list").counts == b""


def test_a_list_of_which_another_encoding_leaves_nothing_says_so(tmp_path):
    (tmp_path / "list.txt").write_bytes("żółw 10\nłoś 7\n".encode("cp1250"))
    with pytest.raises(InputError, match="name its --encoding"):
        read_word_list(tmp_path / "list.txt")
