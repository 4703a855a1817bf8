import datetime as dt
import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from support.files import docx_bytes, pdf_bytes, xlsx_bytes

from corrobora.errors import InputError
from corrobora.tools.readers import (
    MAX_BYTES,
    Row,
    is_own_report,
    parse_document,
    read_article,
    read_bytes,
    read_rows,
    read_sources,
    read_text,
)

FACT = "The Orla dam opened in 2014."


@pytest.fixture
def save(tmp_path):
    def save(name, data):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return tmp_path / name

    return save


BAD_FILES = [
    ("a.txt", "", "empty"),
    ("a.md", "\ufeff \n", "empty"),
    ("a.docx", docx_bytes(), "empty"),
    ("a.vtt", "WEBVTT\n", "empty"),
    ("a.jsonl", "\n", "empty"),
    ("a.pdf", pdf_bytes(""), "no text layer"),
    ("a.pdf", pdf_bytes(FACT, encrypted=True), "encrypted"),
    ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(600), "encrypted"),
    ("a.pdf", pdf_bytes(FACT)[:300], "cut off"),
    ("a.docx", docx_bytes(FACT)[:3000], "cut off"),
    ("a.csv", 'a,b\n1,"2\n3,4\n', "line 2 is never closed"),
    ("a.txt", bytes(range(256)) * 9, "binary"),
    ("a.png", "x", "unsupported type"),
    ("a.md", "# Report\n\nChecked by Corrobora 0.1", "own reports"),
    ("a.txt", '{"schema_version": 1, "claims": []}', "own reports"),
    ("a.jsonl", '{"text": "x", "verdict": null, "evidence": []}', "own reports"),
]


@pytest.mark.parametrize(("name", "data", "cause"), BAD_FILES, ids=[f"{n}-{c}" for n, _, c in BAD_FILES])
def test_a_bad_source_is_named_with_its_cause(save, name, data, cause):
    path = save(name, data)
    with pytest.raises(InputError, match=f"^{re.escape(str(path))}.*{cause}"):
        list(read_sources(path))


def test_a_wrong_path_is_an_error(tmp_path, save):
    for path, cause in [
        (tmp_path / "no.xyz", "no such file"),
        (tmp_path, "folder"),
        (save("a.csv", "a"), "--batch"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_article(path)


def test_oversized_files_and_zip_bombs_are_refused(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as archive:
        archive.writestr("word/document.xml", "x")
        archive.infolist()[0].file_size = 2**30
    for name in ("a.txt", "a.docx"):
        with pytest.raises(InputError, match="too large"):
            read_article(tmp_path / name)


def test_an_unsupported_media_type_is_refused():
    with pytest.raises(InputError, match="unsupported type image/svg"):
        read_bytes(b"<svg/>", name="logo", media_type="image/svg+xml")


def test_a_file_has_its_path_but_not_its_modification_date(save):
    path = save("DRAFT.MD", FACT)
    document = read_article(path)
    assert (document.text, document.path, document.date) == (FACT, str(path), None)
    assert not is_own_report(document)


def test_an_empty_string_is_refused():
    with pytest.raises(InputError, match="empty"):
        read_text(" \n")


def test_one_bad_line_does_not_stop_the_rest(save):
    first = json.dumps({"text": "a\u2028b", "Title": "T", "date": "4 May 2018"}, ensure_ascii=False)
    path = save("a.jsonl", f'{first}\n\n{{"text": \n{{"url": "u"}}\n{"[" * 9999}\n{{"text": "c \\ud83d"}}')
    errors = []
    documents = list(read_sources(path, on_error=errors.append))
    assert [(d.text, d.title, d.date) for d in documents] == [
        ("a\u2028b", "T", dt.date(2018, 5, 4)),
        ("c ?", None, None),
    ]
    assert [re.search(r"line (\d)", str(error))[1] for error in errors] == ["3", "4", "5"]


def test_an_ambiguous_date_leaves_a_document_undated_and_says_so():
    document = parse_document({"text": FACT, "date": "03/04/2020"})
    assert document.date is None
    assert "ambiguous" in document.warnings[0]


def test_reading_text_loads_no_parser():
    code = """import sys; from corrobora.tools.readers import *
read_bytes(b'# A\\n4 May 2018', name='a.md'); parse_date('May 2018')
print({'trafilatura', 'lxml', 'pypdfium2', 'docx', 'openpyxl', 'dateparser'} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("name", "data", "number"),
    [
        ("a.jsonl", '{"ID": "7", "Claim": "It costs £5, or more."}', 1),
        ("a.csv", 'id,claim,date\n7,"It costs £5, or more.",', 2),
        ("a.csv", "Monday's list\r\n;\r\nID; Claim \r\n7;It costs £5, or more.\r\n;".encode("cp1252"), 4),
        ("a.tsv", "id\tclaim\n7\tIt costs £5, or more.".encode("utf-16"), 2),
        ("a.xlsx", xlsx_bytes([["Monday's list"], [], ["ID", "CLAIM"], [7, "It costs £5, or more."]]), 4),
    ],
    ids=["jsonl", "csv", "csv from Excel", "tsv", "xlsx"],
)
def test_batch_files_give_the_same_row(save, name, data, number):
    assert list(read_rows(save(name, data), required="claim")) == [
        Row(number, {"id": "7", "claim": "It costs £5, or more."})
    ]


def test_a_single_column_may_hold_commas(save):
    (row,) = read_rows(save("a.csv", "claim\nIt has 30,200 people; or more."), required="claim")
    assert row.fields == {"claim": "It has 30,200 people; or more."}


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.csv", "id,claim\n1,It has 30,200 people\n2,B"), ("a.jsonl", '["a"]\n{"claim": "B"}')],
)
def test_a_bad_row_is_marked_and_the_rest_go_on(save, name, data):
    bad, good = read_rows(save(name, data), required="claim")
    assert bad.error
    assert (good.error, good.fields["claim"]) == (None, "B")


def test_a_missing_column_is_named(save):
    with pytest.raises(InputError, match='no column is named "claim"'):
        read_rows(save("a.csv", "id,statement\n1,A"), required="claim")


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b'oops\n{"claim": "A"}\n')))
    assert [row.fields for row in read_rows(Path("-"), required="claim")] == [{}, {"claim": "A"}]
