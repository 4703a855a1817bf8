import pytest
from support.files import pdf_bytes

from corrobora.tools.readers import read_bytes

FACT = (72, 700, 11, "The Orla dam opened in 2014.")
OTHER = (72, 400, 11, "The Orla dam burst in 2019.")
SCAN = "q 500 0 0 200 50 300 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"
PANEL = "50 300 500 200 re f"


@pytest.mark.parametrize(
    "hiding",
    [["3 Tr"], ["7 Tr"], ["1 g"], ["1 1 1 rg"], ["0 0 0 0 k"], ["1 0 0 1 900 0 cm"], [PANEL, "3 Tr"]],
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
