from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrobora.logic.figures import Conflict, check_figures

# Model-written: the expected outcome, a claim dated 24 May 2026, and undated evidence.
CASES = [line.split("|") for line in Path(__file__).with_name("cases.txt").read_text("utf-8").splitlines()]


def check(claim, evidence, claim_date=None, evidence_date=None):
    return check_figures(claim, evidence, claim_date=claim_date, evidence_date=evidence_date)


@pytest.mark.parametrize(("expected", "claim", "evidence"), CASES)
def test_outcome(expected, claim, evidence):
    result = check(claim, evidence, date(2026, 5, 24))
    assert ("conflict" if result.conflicts else "unsettled" if result.missing else "agree") == expected
    if expected == "agree":
        assert result.matched or result.working


def test_a_conflict_restates_the_claim_with_the_figures_of_the_evidence():
    result = check("Over 70% of the 5 km route is lit.", "Of the 5,000 metres, 61.8% is lit.")
    assert result.conflicts == (Conflict("Over 70%", "61.8%", "61.8% of the 5,000 metres route is lit."),)
    assert (result.matched, result.missing) == (("5 km",), ("Over 70%",))


def test_the_likeliest_conflict_counts_the_same_thing():
    result = check("The farm keeps 40 goats.", "The farm keeps 90 sheep and 15 goats.")
    assert result.conflicts[0].found == "15"


def test_a_derived_figure_shows_its_working_and_the_right_direction():
    result = check("Vacancies fell by three points.", "Vacancies went from 4% to 7%.")
    assert result.working == ("From 4% to 7% is a rise of 3 percentage points.",)
    assert result.conflicts[0].restated == "Vacancies rose by 3 percentage points."


def test_each_text_resolves_relative_dates_from_its_own_date():
    claim, evidence = "The pier closed last year.", "The pier closed this year."
    assert check(claim, evidence, date(2025, 3, 1), date(2024, 9, 1)).matched == ("last year",)
    assert check(claim, claim, date(2025, 3, 1), date(2020, 9, 1)).missing == ("last year",)
    assert check(claim, claim).matched == ("last year",)


@pytest.mark.parametrize(
    ("evidence", "written"),
    [("In 2019 the inn had 9 rooms.", None), ("The inn has 9 rooms.", date(2019, 1, 1))],
)
def test_evidence_about_another_period_cannot_refute(evidence, written):
    result = check("The inn had 14 rooms in 2024.", evidence, evidence_date=written)
    assert result.other_period
    assert not result.conflicts


def test_another_date_for_a_one_off_event_is_not_another_period():
    result = check("The inn was founded in 1820.", "The inn was founded in 1802.")
    assert not result.other_period
    assert result.conflicts[0].restated == "The inn was founded in 1802."


def test_a_death_does_not_date_a_birth():
    assert not check("Roth was born in 1900.", "Roth died in 1971.").conflicts


@settings(derandomize=True, deadline=None)
@given(st.integers(1000, 10**11), st.integers(2, 4))
def test_honest_rounding_never_conflicts(count, digits):
    rounded = round(count, digits - len(str(count)))
    for claimed, found in ((rounded, count), (count, rounded)):
        assert not check(f"The city has {claimed:,} trees.", f"The city has {found:,} trees.").conflicts


PIECES = sorted({word for _, claim, evidence in CASES for word in f"{claim} {evidence}".split()})
ODD_PIECES = [
    "0",
    "0%",
    "0th century",
    "31 February",
    "99/99/2020",
    "9" * 400,
    "İ",
    "ſix",
    "٣",
    "½",
    "-",
    "(",
    "\n",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.sampled_from(ODD_PIECES), max_size=25).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(TEXTS, TEXTS, st.none() | st.dates())
def test_any_text_is_checked_and_bears_out_its_own_figures(claim, evidence, today):
    result = check(claim, evidence, today, today)
    assert all(figure in claim for figure in result.matched + result.missing)
    assert not check(claim, claim, today, today).missing


@pytest.mark.parametrize(
    ("evidence", "missing"),
    [("Berg (1874–1955) was the mayor.", ("1916",)), ("Berg was mayor (1897–1917).", ())],
)
def test_the_years_of_a_life_date_nothing_in_it(evidence, missing):
    found = check_figures("Berg was mayor in 1916.", evidence, claim_date=None, evidence_date=None)
    assert found.missing == missing


def test_half_brothers_are_counted():
    found = check_figures(
        "He had two half-brothers.", "He had three half-brothers.", claim_date=None, evidence_date=None
    )
    assert [(one.claimed, one.found) for one in found.conflicts] == [("two", "three")]


@pytest.mark.parametrize(
    "part", ["at the end of the 1990s", "late in the 1990s", "in the last years of the 20th century"]
)
def test_a_part_of_a_period_does_not_become_that_part_of_the_source_s_date(part):
    claim = f"The dam opened {part}."
    checked = check_figures(claim, "The dam opened in March 1999.", claim_date=None, evidence_date=None)
    assert (checked.agreed, checked.conflicts) == (claim, ())
