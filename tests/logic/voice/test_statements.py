import pytest

from corrobora.logic.voice.statements import denied_statement

STATEMENT = "In 1931, the ferry sank with 1,200 sheep"


@pytest.mark.parametrize(
    "sentence",
    [
        "{}.",
        "Myth 2: {}.",
        "{} (false).",
        "A viral post says {}.",
        "It is a myth that {}.",
        "A photo claims to show that {}.",
        "The rumour that {} has been debunked.",
        "A leaflet says {}, but this is untrue.",
        "“{},” a post claims.",
    ],
)
def test_the_statement_comes_out_whole(sentence):
    assert denied_statement(sentence.format(STATEMENT)) == f"{STATEMENT}."


@pytest.mark.parametrize("statement", ["The mayor said that taxes would rise.", "The old photo is fake."])
def test_a_labelled_claim_keeps_its_own_frame(statement):
    assert denied_statement(f"Claim: {statement}") == statement
