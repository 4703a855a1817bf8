import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrobora.logic.copies import CopyDetector, same_origin

SENTENCES = [
    "The Orla dam opened in 2011 after nine years of work in the upper valley.",
    "It holds 42 million cubic metres of water and supplies three towns on the coast.",
    "Engineers found cracks in the eastern spillway during an inspection last spring.",
    "The operator lowered the reservoir by six metres while divers examined the wall.",
    "Farmers downstream lost a third of their barley because the canals ran dry.",
    "The regional council has promised compensation before the end of the year.",
    "Repairs are expected to cost 18 million euros and to last until next winter.",
    "Opposition members want an inquiry into how the building contract was awarded.",
    "The contractor went bankrupt in 2016 and its records were never recovered.",
    "A second inspection of the western side is planned for early in October.",
]
ARTICLE = " ".join(SENTENCES)
OTHER = (
    "Skarn harbour handled more freight last year than at any time since the war. Timber made up most of "
    "the growth, although cruise ships also called more often. The port authority now wants to dredge the "
    "northern channel, a plan that fishing crews oppose. Hearings begin after the summer recess.\n\n"
)
HERALD = "Sign up for the Herald's morning newsletter.\n\n{}\n\nCopyright Herald Media."
POST = "# From the wires\n\nShare this story.\n\n{}\n\nRead more in the Post."


@pytest.mark.parametrize(
    "text",
    [
        ARTICLE,
        ARTICLE.replace("2011", "2014").replace("barley", "wheat").replace("promised", "offered"),
        textwrap.fill(ARTICLE, 40).upper(),
        HERALD.format(ARTICLE),
        " ".join(SENTENCES[:5]),
        OTHER * 20 + ARTICLE + "\n\n" + OTHER * 20,
        OTHER.join(SENTENCES),
    ],
    ids=["same", "edited", "rewrapped", "boilerplate", "shortened", "embedded", "interleaved"],
)
def test_a_lightly_edited_article_is_a_copy(text):
    assert CopyDetector(ARTICLE).is_copy(text)


@pytest.mark.parametrize(
    "text", ["", OTHER, SENTENCES[0], OTHER + " ".join(SENTENCES[:2]), SENTENCES[0] * 30]
)
def test_a_source_that_shares_a_fact_or_two_is_no_copy(text):
    assert not CopyDetector(ARTICLE).is_copy(text)


@pytest.mark.parametrize("length", [1, 2, 3])
def test_a_short_draft_is_copied_only_by_the_same_text(length):
    draft = " ".join(SENTENCES[:length])
    assert not CopyDetector(draft).is_copy(ARTICLE)
    assert CopyDetector(draft).is_copy("# Notes for the desk\n\n" + textwrap.fill(draft, 30))


def test_one_sentence_with_another_figure_is_evidence():
    assert not CopyDetector(SENTENCES[0]).is_copy(SENTENCES[0].replace("2011", "2014"))


def test_the_transcript_of_a_quoted_speech_is_no_copy():
    assert not CopyDetector(f"{OTHER}The mayor said: “{ARTICLE}”").is_copy(ARTICLE)


@pytest.mark.parametrize("length", [3, 5, 10])
def test_reprints_have_one_origin(length):
    story = " ".join(SENTENCES[:length])
    assert same_origin(HERALD.format(f"ORLA (Wire) - {story}"), POST.format(textwrap.fill(story, 50)))


def test_an_updated_wire_story_keeps_its_origin():
    assert same_origin(ARTICLE, ARTICLE.replace("18 million", "21 million"))


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("The march drew 50,000 people.", "The march drew 12,000 people."),
        ("The mayor did sign the order.", "The mayor did not sign the order."),
        ("Ana Holm won the race.", "Eva Lind won the race."),
        (" ".join(SENTENCES[:4]), " ".join(SENTENCES[:4]).replace("six", "ten")),
        (HERALD.format(ARTICLE), HERALD.format(OTHER)),
        (SENTENCES[0], ARTICLE),
        ("", ""),
    ],
)
def test_independent_texts_have_different_origins(a, b):
    assert not same_origin(a, b)


texts = st.lists(st.sampled_from([*SENTENCES, OTHER]), min_size=1).map(" ".join)


@settings(derandomize=True, deadline=None)
@given(texts, texts)
def test_every_text_copies_itself_and_origin_is_symmetric(a, b):
    assert CopyDetector(a).is_copy(a)
    assert same_origin(a, a)
    assert same_origin(a, b) == same_origin(b, a)
