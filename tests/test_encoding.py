import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from secondbrain.encoding import NotTextError, decode

WESTERN, RUSSIAN = "Café déjà vu: 5 € for Müller\nsecond line\n", "Привет, это заметка\nвторая строка\n"


@pytest.mark.parametrize(
    ("text", "encoding", "bom"),
    [
        (WESTERN, "utf-8", codecs.BOM_UTF8),
        (WESTERN, "cp1252", b""),
        (RUSSIAN, "cp1251", b""),
        (RUSSIAN, "utf-16-le", codecs.BOM_UTF16_LE),
        (RUSSIAN, "utf-16-be", codecs.BOM_UTF16_BE),
        (RUSSIAN, "utf-16-le", b""),
        (WESTERN, "utf-32-le", codecs.BOM_UTF32_LE),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_is_read_and_extended_in_its_own_form(text, encoding, bom, line_end):
    file = decode(bom + text.replace("\n", line_end).encode(encoding))
    assert file.text == text
    assert file.encode(text + "more\n") == bom + (text + "more\n").replace("\n", line_end).encode(encoding)


def test_an_edit_keeps_mixed_line_ends_and_damaged_bytes():
    file = decode("один\r\nдва \udcff\nтри\r\n".encode(errors="surrogateescape"))
    edited = file.encode(file.text.replace("три", "3"))
    assert edited == "один\r\nдва \udcff\n3\r\n".encode(errors="surrogateescape")
    extended = file.encode(file.text.replace("\nтри", " ^id\n\nmark\nтри"))
    assert extended == "один\r\nдва \udcff ^id\n\r\nmark\r\nтри\r\n".encode(errors="surrogateescape")


@pytest.mark.parametrize(
    ("line", "encoding"),
    [
        ("Zadzwonić do księgowej w środę", "cp1250"),
        ("Купить хлеб", "cp1251"),
        ("Позвонить маме в среду", "koi8-r"),
        ("Réunion à Genève jeudi", "cp1252"),
        ("Où ?", "cp1252"),
        ("£5 for lunch", "cp1252"),
        ("明天下午开会", "gbk"),
        ("記得給媽媽打電話，買牛奶。", "big5"),
        ("明日は会議です", "cp932"),
        ("明日は会議です", "euc-jp"),
        ("내일 오후에 회의가 있습니다", "cp949"),
    ],
)
@pytest.mark.parametrize("form", ["{}\n", "# 2026-03-02\n\n{}\n\n## 09:30\nCall the plumber about the tap\n"])
def test_a_short_note_in_an_older_encoding_reads_right(line, encoding, form):
    text = form.format(line)
    file = decode(text.encode(encoding))
    assert file.text == text
    assert file.encode(f"{text}{line}\n") == f"{text}{line}\n".encode(encoding)


def test_a_character_with_two_codes_keeps_the_one_that_it_had():
    data = b"\xfb\xfc" + "橋さんと明日の会議について話す\r\n".encode("cp932")
    file = decode(data)
    assert file.text.startswith("髙橋")
    assert file.encode(f"top\n{file.text}") == b"top\r\n" + data


def test_a_picture_is_not_text():
    with pytest.raises(NotTextError):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01")


@given(st.binary() | st.text().map(str.encode) | st.text("a\r\nя").map(str.encode))
def test_whatever_is_read_is_written_back_unchanged(data):
    try:
        file = decode(data)
    except NotTextError:
        return
    assert file.encode(file.text) == data
