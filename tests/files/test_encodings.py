"""No text is garbled in silence."""

import json

import pytest

from flashquiz import files
from flashquiz.errors import InputError

ABROAD = [
    ("cp1251", "кошка;cat\nсобака;dog\nдом;house\n"),
    ("cp1250", "żółw;turtle\nłąka;meadow\ndom;house\n"),
    ("cp1250", "kočka;cat\nřeka;river\nměsto;town\n"),
    ("cp1253", "γάτα;cat\nσκύλος;dog\nσπίτι;house\n"),
    ("cp932", "猫;cat\n犬;dog\n家;house\n"),
    ("cp932", "ねこ;cat\nいぬ;dog\nいえ;house\n"),
    ("cp1254", "ağaç;tree\nkuş;bird\nkapı;door\n"),
]
WESTERN = [
    "café;coffee", "it’s – “so”", "5 ± 2 °C;½ × 3 µm²", "x³;cube", "Größe;size\nÜbung;exercise", "£5;€3", "© 2026…",
    "niño;child\n¿qué?;what", "mañana;tomorrow", "être;to be\nœuf;egg", "blåbær;blueberry", "coração;heart",
]  # fmt: skip


@pytest.mark.parametrize(("encoding", "text"), ABROAD)
def test_a_list_from_excel_abroad_is_right_or_stops_with_the_way_out(run, write, tmp_path, encoding, text):
    path = write(text.encode(encoding), "words.csv")
    try:
        assert files.read_text(path, has_option=True) == text
        options = ()
    except InputError as error:
        assert encoding in error.message and "--encoding" in error.message and error.line == 1
        run("import", path, status=1)
        assert not (tmp_path / "words.yaml").exists()
        options = ("--encoding", encoding)
    run("import", path, *options)
    cards = json.loads(run("list", "words.yaml", "--json").stdout)
    assert [f"{card['question']};{card['answer']}" for card in cards] == text.split()


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", WESTERN)
def test_western_text_is_read(write, text, encoding):
    assert files.read_text(write(text.encode(encoding))) == text


@pytest.mark.parametrize("before", ["- q: café\n  a: naïve – résumé\n", "- q: кошка\n  a: собака и дом\n"])
def test_a_stray_byte_in_utf_8_is_found(run, write, before):
    path = write(before.encode() + b"- q: it\x92s\n  a: b\n")
    assert "deck.yaml:3: " in run("check", path, status=1).stderr


def test_the_end_of_a_long_file_counts(write):
    text = "a;b\n" * 100_000 + "Größe;size\nÜbung;exercise\n"
    assert files.read_text(write(text.encode("cp1252"))) == text


@pytest.mark.parametrize(("encoding", "message"), [("klingon", "no encoding"), ("utf-8", ":2: this line is not")])
def test_a_wrong_encoding_is_reported(run, write, encoding, message):
    path = write("cat;cat\nдом;house\n".encode("cp1251"), "words.csv")
    assert message in run("import", path, "--encoding", encoding, status=1).stderr


def test_ids_are_written_in_the_files_own_encoding(run, write):
    path = write("- q: кошка и собака\n  a: большой дом\n".encode("cp1251"))
    run("exam", "none", path)
    assert "большой дом\n  id: " in path.read_bytes().decode("cp1251")
