import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrobora.errors import InputError
from corrobora.tools.readers import parse_date


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.dates(dt.date(1800, 1, 1), dt.date(2100, 1, 1)),
    st.sampled_from(
        [
            "%F",
            "%FT23:30:00-05:00",
            "%Y/%m/%d",
            "%Y%m%d",
            "%a, %d %b %Y 10:00:00 GMT",
            "%A, %B %d, %Y",
            "%d-%b-%Y",
        ]
    ),
)
def test_common_spellings_round_trip(date, spelling):
    assert parse_date(date.strftime(spelling)) == date


@pytest.mark.parametrize(
    "value",
    [
        "25/09/2020",
        "9/25/2020",
        "25.9.2020",
        "Sept. 25th, 2020",
        "25 septembre 2020",
        dt.datetime(2020, 9, 25, 8),
    ],
)
def test_other_unambiguous_spellings(value):
    assert parse_date(value) == dt.date(2020, 9, 25)


def test_a_bare_year_or_month_gives_its_last_day_so_far():
    assert parse_date(2020) == dt.date(2020, 12, 31)
    assert parse_date("February 2020") == parse_date("2020-02") == dt.date(2020, 2, 29)
    assert parse_date(dt.date.today().year) == dt.date.today()


@pytest.mark.parametrize("value", ["03/04/2020", "25/04/20"])
def test_an_ambiguous_date_names_the_fix(value):
    with pytest.raises(InputError, match=r"ambiguous.*year-month-day"):
        parse_date(value)


@pytest.mark.parametrize("value", ["", None, "yesterday", "4 May", "2020-02-30", "Q2 2020", 43924])
def test_nothing_is_guessed(value):
    with pytest.raises(InputError, match="not a date"):
        parse_date(value)
