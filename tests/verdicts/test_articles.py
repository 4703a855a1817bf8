"""Whole articles, and the faults that users of such tools report."""

import pytest

from corrobora import Checker, Settings, check

FILLER = [f"The weather in week {number} was mild and the market sold plums." for number in range(50)]


def test_the_same_words_under_two_towns_are_judged_apart(archive):
    sources = archive("Turnout in Selm was 54%.", "Turnout in Dorn was 71%.")
    report = check(text="## Selm\n\nTurnout was 54%.\n\n## Dorn\n\nTurnout was 54%.\n", sources=[sources])
    assert [claim.verdict for claim in report.claims] == ["supported", "refuted"]
    assert [report.article.text[slice(*claim.span)] for claim in report.claims] == ["Turnout was 54%."] * 2
    assert report.claims[0].span != report.claims[1].span


@pytest.mark.parametrize("place", [0, 25, 50])
def test_the_deciding_sentence_is_found_wherever_it_stands(archive, place):
    text = "\n\n".join([*FILLER[:place], "The Orla dam opened in 2014.", *FILLER[place:]])
    with Checker(archive(text)) as checker:
        result = checker.verify("The Orla dam opened in 2011.")
    assert (result.verdict, result.reason) == ("refuted", "The source gives 2014, not 2011.")
    assert [text[slice(*one.span)] for one in result.evidence] == ["The Orla dam opened in 2014."]


@pytest.mark.parametrize("max_claims", [500, 3])
def test_a_false_sentence_at_the_end_of_a_long_article_is_flagged_or_listed(archive, max_claims):
    text = "\n\n".join([*FILLER * 9, "The Orla dam opened in 2011."])
    settings = Settings(max_claims=max_claims)
    report = check(text=text, sources=[archive("The Orla dam opened in 2014.")], settings=settings)
    assert len({one.span for one in (*report.claims, *report.skipped)}) == len(FILLER) * 9 + 1
    flagged = [claim.span[1] for claim in report.claims if claim.verdict == "refuted"]
    listed = [one.span[1] for one in report.skipped if one.reason == "over budget"]
    assert flagged == [len(text)] or (not flagged and len(text) in listed)


def test_nothing_to_check_is_said_so(archive):
    report = check(text="What a lovely morning!", sources=[archive("The dam opened in 2014.")])
    assert report.claims == []
    assert report.summary.text == "Nothing to check. 1 sentence not checked."


def test_a_figure_in_a_table_cell_is_found_with_its_row_and_column(tmp_path):
    (tmp_path / "census.csv").write_text("Town;Residents;Schools\nVelden;31000;12\nDorn;28500;9\n")
    with Checker(tmp_path) as checker:
        right, wrong = (checker.verify(f"Dorn has {count} schools.") for count in (9, 12))
    assert (right.verdict, wrong.verdict) == ("supported", "refuted")
    assert "Dorn" in wrong.evidence[0].quote


def test_ligatures_and_broken_words_match_and_the_quote_is_the_original(archive):
    source = "Last year Kesh's ﬁsh ex-\nports fell, for the first time in a decade."
    with Checker(archive(source)) as checker:
        result = checker.verify("Kesh's fish exports fell.")
    assert result.verdict == "supported"
    assert result.evidence[0].quote == source


def test_operators_in_a_claim_are_words(archive):
    with Checker(archive("The Heron survey put the low at -5 degrees in Dorn.")) as checker:
        assert (
            checker.verify('Survey: the "Heron" survey put the low at ~ -5 degrees in Dorn.').verdict
            == "supported"
        )


def test_another_language_is_listed_and_never_judged(archive):
    sources = archive("The Orla dam opened in 2014.")
    foreign = "La presa de Orla se inauguró en 2011 y abastece a cuatro pueblos del valle."
    report = check(text=f"The Orla dam opened in 2014.\n\n{foreign}", sources=[sources])
    assert [one.reason for one in report.skipped] == ["language not supported"]
    with Checker(sources) as checker:
        result = checker.verify(foreign)
    assert (result.verdict, result.skipped, result.error) == (None, "language not supported", None)


def test_the_part_of_a_sentence_that_is_not_checked_is_listed(archive):
    text = "The Orla bridge cost $5 million, and the council will probably raise taxes soon."
    report = check(text=text, sources=[archive("The Orla bridge cost $5 million.")])
    assert [claim.verdict for claim in report.claims] == ["supported"]
    assert [(one.span, one.reason) for one in report.skipped] == [((0, len(text)), "prediction")]


def test_a_headline_that_carries_the_support_is_quoted(tmp_path):
    headline = "Harbour regulator opens inquiry into Skarn Lines"
    (tmp_path / "story.md").write_text(f"# {headline}\n\nSkarn Lines declined to comment.\n")
    with Checker(tmp_path) as checker:
        result = checker.verify("The harbour regulator opened an inquiry into Skarn Lines.")
    assert result.verdict == "supported"
    assert headline in result.evidence[0].quote
