"""Evidence that is nearly about the claim."""

import pytest

from corrobora import Checker
from corrobora.logic.details import added_qualifier
from corrobora.logic.mentions import terms_of
from corrobora.logic.voice.fiction import is_within_a_story

STORY = "In the novel Grey Harbour, a flood destroys the town of Selm."


def verify(claim, *evidence):
    with Checker() as checker:
        return checker.verify(claim, evidence=evidence)


def test_a_story_bears_out_only_a_claim_about_the_story():
    in_life = verify("A flood destroyed the town of Selm.", STORY)
    assert (in_life.verdict, in_life.reason) == ("unverified", "The source tells what happens in a story.")
    assert verify("A flood destroys Selm in Grey Harbour.", STORY).verdict == "supported"


@pytest.mark.parametrize(
    "sentence",
    ["In the film industry, wages fell.", "In a novel approach, wages fell.", "The film cut wages.", ""],
)
def test_other_uses_of_a_story_word_are_no_story(sentence):
    assert not is_within_a_story(sentence, "Wages fell.")


@pytest.mark.parametrize(
    ("passage", "added"),
    [
        ("Berg scored in her match for Selm.", "final"),
        ("Berg scored in her last match for Selm.", None),
        ("Berg scored in her match for Selm, the final one.", None),
        ("Berg scored in her farewell for Selm.", None),
    ],
)
def test_a_qualifier_is_added_only_where_the_source_has_nothing_in_its_place(passage, added):
    assert added_qualifier("Berg scored in her final match for Selm.", passage, terms_of(passage)) == added


def test_a_paraphrase_far_down_a_long_source_is_found():
    filler = [f"Ines Kovar sang in concert number {number} at the Selm opera house." for number in range(30)]
    deciding = "Dogs and cats have always made her sneeze badly."
    source = {"title": "Ines Kovar", "text": "\n\n".join([*filler[:29], deciding, *filler[29:]])}
    result = verify("Ines Kovar is allergic to pets.", source)
    assert result.verdict == "supported"
    assert deciding in [one.quote for one in result.evidence]


@pytest.mark.parametrize("claim", ["Ines Kovar.", "It is so.", "Ines Kovar sang 100%."])
def test_a_long_source_with_wordless_sentences_is_read(claim):
    text = "\n\n".join(["Ines Kovar sang.", "It is so.", "And so it was!", "???"] * 8)
    assert verify(claim, {"title": "Ines Kovar", "text": text}).error is None


@pytest.mark.parametrize(
    ("site", "verdict"), [("www.theonion.com", "unverified"), ("onion.example", "supported")]
)
def test_a_well_known_satire_site_is_no_evidence(site, verdict):
    claim = "A goat was appointed harbourmaster of Selm."
    assert verify(claim, {"text": claim, "url": f"https://{site}/goat"}).verdict == verdict


def test_a_heading_leads_to_its_sentence_in_a_long_source():
    sections = [f"## Plant {number}\n\nThe plant has {number + 10} workers." for number in range(30)]
    text = "\n\n".join([*sections[:15], "## Tarn\n\nStaff number 533.", *sections[15:]])
    result = verify("The Tarn plant has 533 workers.", {"text": text})
    assert "Staff number 533." in [one.quote for one in result.evidence]
