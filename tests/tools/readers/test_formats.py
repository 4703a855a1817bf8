import datetime as dt
from concurrent.futures import ThreadPoolExecutor

import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from support.files import docx_bytes, pdf_bytes, xlsx_bytes

from corrobora.logic.segments import segment
from corrobora.tools.readers import read_bytes, read_text

FACT = "The Orla dam opened in 2014."
TABLE = [
    ["Town", "Residents in 2010", "Residents in 2020"],
    ["Dorn", "30,200", "28,500"],
    ["Ely", "900", "950"],
]
ROWS = [
    "Town Dorn: Residents in 2010 is 30,200; Residents in 2020 is 28,500.",
    "Town Ely: Residents in 2010 is 900; Residents in 2020 is 950.",
]


def read(data, name="-", **options):
    return read_bytes(data.encode() if isinstance(data, str) else data, name=name, **options)


def rows(document):
    return [part.plain for part in segment(document.text) if part.kind == "row"]


def links(document):
    return [(document.text[slice(*link.span)], link.url) for link in document.links]


@pytest.mark.parametrize(
    "data",
    [
        pdf_bytes(FACT),
        docx_bytes(FACT),
        f"<!DOCTYPE html><p>{FACT}",
        f"WEBVTT\n\n00:01.000 --> 00:02.000\n{FACT}",
        FACT,
    ],
    ids=["pdf", "docx", "html", "vtt", "text"],
)
@pytest.mark.parametrize("media_type", [None, "application/octet-stream"])
def test_unnamed_bytes_go_by_their_signature(data, media_type):
    assert read(data, media_type=media_type).text == FACT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_keeps_its_own_characters(encoding):
    text = "It’s **£5**,\r\nor €6.\r\n"
    assert read(text.encode(encoding), "a.txt").text == text


@pytest.mark.parametrize("text", ["1,2£5 ", "the dam 1,2→≥ °C", "½😀😀"])
def test_symbols_do_not_make_utf8_look_like_another_encoding(text):
    assert read(text, "a.txt").text == text


def test_markdown_links():
    document = read_text(
        "A [has 40](https://a.example/x_(1) 'T'). B [has 90][b]. C grew.[^1] See https://d.example/p. "
        "![x](https://e.example/i.png) [top](#top) `https://f.example`\n\n[B]: https://b.example"
    )
    assert links(document)[:3] == [
        ("[has 40](https://a.example/x_(1) 'T')", "https://a.example/x_(1)"),
        ("[has 90][b]", "https://b.example"),
        ("https://d.example/p", "https://d.example/p"),
    ]
    assert not any("e.example" in url or "f.example" in url for _, url in links(document))


def test_a_footnote_mark_links_to_the_address_in_its_note():
    assert links(read_text("C grew.[^1]\n\n[^1]: Census, https://c.example/x."))[0] == (
        "[^1]",
        "https://c.example/x",
    )


@pytest.mark.parametrize(
    "top",
    [
        '---\ntitle: "Dam"\ndate: 2018-05-04\n---\n',
        "# Dam\n\n*Published 4 May 2018*\n\n",
        "Dam\nBy A. Lee, May 4, 2018\n",
    ],
)
def test_title_and_date_of_a_text(top):
    document = read_text(top + FACT)
    assert (document.title, document.date) == ("Dam", dt.date(2018, 5, 4))


def test_a_date_in_a_sentence_does_not_date_the_text():
    document = read_text("The dam opened on 4 May 2018.")
    assert (document.title, document.date) == (None, None)


def test_pdf_paragraphs_cross_lines_and_pages_without_running_heads():
    head = (72, 760, 9, "Harbour report")
    first = [
        head,
        (72, 700, 20, "A lean year"),
        (72, 660, 11, "The harbour board said that the value of fish ex-"),
    ]
    first += [
        (72, 646, 11, "ports fell."),
        (72, 618, 11, "Its chair blamed the storms of March and the"),
        (300, 30, 9, "1"),
    ]
    second = [head, (72, 700, 11, "closure of the market. Prices rose."), (300, 30, 9, "2")]
    document = read(pdf_bytes(first, second))
    assert document.text.split("\n\n") == [
        "# A lean year",
        "The harbour board said that the value of fish exports fell.",
        "Its chair blamed the storms of March and the closure of the market. Prices rose.",
    ]
    assert (document.title, document.date) == ("A lean year", None)
    assert [document.page_at(document.text.index(word)) for word in ("storms", "closure")] == [1, 2]


def test_a_pdf_table_keeps_its_column_names():
    cells = [
        (72 + 150 * x, 700 - 16 * y, 11, cell) for y, row in enumerate(TABLE) for x, cell in enumerate(row)
    ]
    assert rows(read(pdf_bytes(cells))) == ROWS


def test_pdf_links_title_and_raised_numbers():
    page = [(72, 700, 11, "Mills employ 40"), (148.5, 704, 7, "2"), (156, 700, 11, "people.")]
    document = read(pdf_bytes(page, title="Mills", link=((70, 696, 95, 712), "https://a.example/")))
    assert (document.title, document.text) == ("Mills", "Mills employ 40² people.")
    assert links(document) == [("Mills", "https://a.example/")]


def test_scanned_pages_among_others_are_named():
    document = read(pdf_bytes("", FACT))
    assert document.page_at(0) == 2
    assert document.warnings == ("Pages with no text layer were not read: 1.",)


def test_pdfs_can_be_read_from_many_threads():
    texts = [f"The dam has {n} gates." for n in range(40)]
    with ThreadPoolExecutor(8) as pool:
        assert [document.text for document in pool.map(read, map(pdf_bytes, texts))] == texts


def test_word_file_is_read_as_it_would_print():
    def edited(file):
        key = file.part.relate_to("https://a.example/", RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
        paragraph = f"""<w:p {nsdecls("w", "r")}>
            <w:hyperlink r:id="{key}"><w:r><w:t>The dam</w:t></w:r></w:hyperlink>
            <w:del><w:r><w:delText> closed</w:delText></w:r></w:del>
            <w:ins><w:r><w:t> opened.</w:t></w:r></w:ins>
            <w:r><w:rPr><w:vanish/></w:rPr><w:t>Secret.</w:t></w:r></w:p>"""
        file.element.body.insert(1, parse_xml(paragraph))

    document = read(docx_bytes("# Dam", TABLE, edited), "a.docx")
    assert document.text.startswith("# Dam\n\nThe dam opened.\n\n| Town")
    assert (document.title, document.date, rows(document)) == ("Dam", None, ROWS)
    assert links(document) == [("The dam", "https://a.example/")]


def test_srt_cues_join_into_sentences():
    srt = "1\n00:00:01,000 --> 00:00:02,000\n<i>The ferry carries</i>\n900\n\n"
    srt += "2\n00:00:02,000 --> 00:00:03,000\ncars.\n[music]\n"
    assert read(srt.replace("\n", "\r\n"), "a.srt").text == "The ferry carries 900 cars."


def test_vtt_keeps_speakers_and_drops_notes_and_repeats():
    cues = ["<v Ann>R&amp;D rose", "<v Ann>R&amp;D rose\nby 5%.", "<v Bo>No."]
    vtt = "WEBVTT\n\nNOTE private\n\n" + "\n\n".join(
        f"id{n}\n00:0{n}.000 --> 00:0{n}.900\n{cue}" for n, cue in enumerate(cues)
    )
    assert read(vtt, "a.vtt").text == "Ann: R&D rose by 5%.\n\nBo: No."


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("top", ["", "Census, revised\n\n", "sep=;\n"])
def test_csv_as_people_save_it(separator, top):
    lines = [separator.join(f'"{cell}"' if separator in cell else cell for cell in row) for row in TABLE]
    top = top.replace("Census, revised", '"Census, revised"')
    assert rows(read(top + f"\r\n{separator * 2}\r\n".join(lines), "a.csv")) == ROWS


@pytest.mark.parametrize(
    "header", ["Town,Residents,\n,2010,2020", "Town,Residents,Residents\nTown,2010,2020"]
)
def test_a_header_may_take_two_rows(header):
    assert rows(read(f"{header}\nDorn,30200,28500", "a.csv")) == [
        "Town Dorn: Residents 2010 is 30200; Residents 2020 is 28500."
    ]


def test_excel_cells_mean_what_their_format_shows():
    sheet = [
        ["Results"],
        [],
        [None, "Town", "Turnout", "Cost", "Day"],
        [None, "A|B", 0.54, 0.1 + 0.2, dt.datetime(2020, 4, 3)],
    ]
    document = read(xlsx_bytes(sheet, {"C4": "0%", "D4": "[$£-809]0.00"}), "a.xlsx")
    assert rows(document) == ["Town A|B: Turnout is 54%; Cost is £0.3; Day is 2020-04-03."]
