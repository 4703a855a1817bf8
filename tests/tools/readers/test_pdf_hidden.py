import pytest
from support.files import pdf_bytes

from corrobora.tools.index import Archive
from corrobora.tools.readers import read_bytes

FACT = (72, 700, 11, "The Orla dam opened in 2014.")
OTHER = (72, 400, 11, "The Orla dam burst in 2019.")
SCAN = "q 500 0 0 200 50 300 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"
TINY = "0.03 0 0 0.03 0 0 cm"
PANEL = "50 300 500 200 re f"


@pytest.mark.parametrize(
    "hiding",
    [["3 Tr"], ["7 Tr"], ["1 g"], ["1 1 1 rg"], ["0 0 0 0 k"], ["1 0 0 1 900 0 cm"], [PANEL, "3 Tr"], [TINY]],
)
def test_text_that_nobody_can_see_is_left_out_and_flagged(hiding):
    document = read_bytes(pdf_bytes([FACT, *hiding, OTHER]), name="a.pdf")
    assert document.text == FACT[3]
    assert list(document.warnings) == ["Invisible text was left out of pages: 1."]


@pytest.mark.parametrize(
    "page", [[FACT, SCAN, "3 Tr"], [SCAN, "3 Tr"], [PANEL, "3 Tr"], [FACT, PANEL, "1 g"], [FACT, "0.6 g"]]
)
def test_an_ocr_layer_and_white_on_a_panel_are_read(page):
    document = read_bytes(pdf_bytes([*page, OTHER]), name="a.pdf")
    assert OTHER[3] in document.text
    assert not document.warnings


def test_a_small_font_that_is_scaled_up_and_a_lone_full_stop_are_read():
    page = ["11 0 0 11 0 0 cm", (7, 60, 1, "It is 2"), (9.39, 60, 1, "."), (9.67, 60, 1, "5 km long")]
    assert read_bytes(pdf_bytes(page), name="a.pdf").text == "It is 2.5 km long"


def test_a_source_that_is_mostly_a_scan_is_named_whether_quoted_or_not(tmp_path):
    (tmp_path / "sources").mkdir()
    (tmp_path / "sources/scan.pdf").write_bytes(pdf_bytes([FACT], [SCAN], [SCAN]))
    (tmp_path / "sources/with-a-cover.pdf").write_bytes(pdf_bytes([SCAN], [FACT], [OTHER]))
    found = Archive([tmp_path / "sources"], tmp_path / "index").refresh()
    assert (found.documents, [path.name for path in found.missed]) == (2, ["scan.pdf"])
    assert "scan.pdf: Most pages have no text layer" in found.notes[0]
