import pytest

from corrobora.logic.voice import Attribution, attribution


@pytest.mark.parametrize(
    ("claim", "speaker"),
    [
        ("Ida Roe said the ferry sank.", "Ida Roe"),
        ("Ida Roe said on Monday that the ferry sank.", "Ida Roe"),
        ("Ida Roe has claimed that the ferry sank.", "Ida Roe"),
        ("Ida Roe told reporters that the ferry sank.", "Ida Roe"),
        ("Ida Roe, the harbourmaster, says the ferry sank.", "Ida Roe"),
        ("On Monday, the owner wrote: “the ferry sank.”", "the owner"),
        ("According to the owner, the ferry sank.", "the owner"),
        ("the ferry sank, according to the owner.", "the owner"),
        ("the ferry sank, the owner said on Monday.", "the owner"),
        ('"the ferry sank," said Ida Roe.', "Ida Roe"),
    ],
)
def test_speaker_and_statement(claim, speaker):
    assert attribution(claim) == Attribution(speaker, "the ferry sank")


@pytest.mark.parametrize(
    "claim",
    [
        "The ferry sank.",
        "Ida Roe wrote three novels.",
        "The storm claimed four lives.",
        "Spain claimed the island in 1520.",
        "The firm reported a loss of 4 million.",
        "The firm announced its new phone.",
        "The ferry is said to be haunted.",
        "Ida Roe never said that the ferry sank.",
        "Ida Roe denied that the ferry sank.",
        "The claim that the ferry sank is false.",
        "The study showed that salt raises blood pressure.",
        "",
    ],
)
def test_other_claims_have_no_attribution(claim):
    assert attribution(claim) is None
