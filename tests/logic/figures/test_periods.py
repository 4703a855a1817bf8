from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrobora.logic.figures import find_periods

TODAY = date(2026, 1, 14)  # a Wednesday


@pytest.mark.parametrize(
    ("written", "first", "last"),
    [
        ("1987", "1987-01-01", "1987-12-31"),
        ("February 2024", "2024-02-01", "2024-02-29"),
        ("Sept. 3rd, 2001", "2001-09-03", "2001-09-03"),
        ("5-7 June 2020", "2020-06-05", "2020-06-07"),
        ("25/12/2020", "2020-12-25", "2020-12-25"),
        ("03/04/2020", "2020-03-04", "2020-04-03"),
        ("Q2 2020", "2020-04-01", "2020-06-30"),
        ("the 1990s", "1990-01-01", "1999-12-31"),
        ("the sixties", "1960-01-01", "1969-12-31"),
        ("the nineteenth century", "1800-01-01", "1900-12-31"),
        ("yesterday", "2026-01-13", "2026-01-13"),
        ("Monday", "2026-01-12", "2026-01-12"),
        ("last month", "2025-12-01", "2025-12-31"),
        ("last March", "2025-03-01", "2025-03-31"),
        ("three years ago", "2023-01-01", "2023-12-31"),
    ],
)
def test_reads_span_and_days(written, first, last):
    text = f"It dates from {written}, they said."
    [period] = find_periods(text, TODAY)
    assert text[period.start : period.end] == period.text == written
    assert period.days == (date.fromisoformat(first), date.fromisoformat(last))


def test_a_relative_date_stays_unresolved_in_an_undated_text():
    [period] = find_periods("It closed last year.", None)
    assert period.days is None


def test_a_short_year_closes_its_range():
    _, closing = find_periods("It ran in 1998–02.", None)
    assert closing.closes_range
    assert closing.days[0].year == 2002


@pytest.mark.parametrize(
    "text",
    [
        "We may wait a second.",
        "They hired 1500 nurses.",
        "It cost $1999.",
        "It is 2000 km.",
        "Theresa May spoke.",
    ],
)
def test_finds_no_date_in_look_alikes(text):
    assert find_periods(text, TODAY) == []


@settings(derandomize=True, deadline=None)
@given(st.dates(date(1000, 1, 1), date(2099, 12, 31)), st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%b %d, %Y"]))
def test_any_day_is_read_back(day, spelling):
    [period] = find_periods(f"It fell on {day.strftime(spelling)}.", None)
    assert period.days == (day, day)
