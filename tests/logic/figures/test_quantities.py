from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrobora.logic.figures import find_quantities
from corrobora.logic.figures.units import READINGS, conversion


@pytest.mark.parametrize(
    ("written", "value", "dimension"),
    [
        ("4,230,000", 4_230_000, "count"),
        ("4 230 000", 4_230_000, "count"),
        ("12,50,000", 1_250_000, "count"),
        ("4.2 million", 4_200_000, "count"),
        ("two hundred and five", 205, "count"),
        ("three million four hundred thousand", 3_400_000, "count"),
        ("two and a half million", 2_500_000, "count"),
        ("half a million", 500_000, "count"),
        ("three dozen", 36, "count"),
        ("$1.5bn", 1_500_000_000, "money $"),
        ("£20k", 20_000, "money £"),
        ("EUR 7 million", 7_000_000, "money €"),
        ("1,5 km", Fraction(3, 2), "length"),
        ("2½ miles", Fraction(5, 2), "length"),
        ("5 feet 6 inches", Fraction(11, 2), "length"),
        ("-3.5°C", Fraction(-7, 2), "temperature"),
        ("about 0·1 per cent", Fraction(1, 10), "percent"),
        ("two thirds", Fraction(200, 3), "percent"),
        ("one in four", 25, "percent"),
        ("3 percentage points", 3, "points"),
        ("twenty-first", 21, "rank"),
    ],
)
def test_reads_value_span_and_dimension(written, value, dimension):
    text = f"It came to {written}, they said."
    [quantity] = find_quantities(text)
    assert text[quantity.start : quantity.end] == quantity.text == written
    assert quantity.value == value
    assert quantity.measures(dimension)


@pytest.mark.parametrize("written", ["between 4 and 5 million", "4-5 million", "4 to 5 million"])
def test_a_range_shares_its_scale(written):
    [quantity] = find_quantities(f"It has {written} users.")
    assert (quantity.value, quantity.upper) == (4_000_000, 5_000_000)


@pytest.mark.parametrize(
    "name",
    ["COVID-19", "CD4+", "the Boeing 747", "p53", "5G", "type 2 diabetes", "Formula One", "10:30", "1999"],
)
def test_names_and_dates_are_not_quantities(name):
    assert find_quantities(f"They discussed {name} at length.") == []


def test_every_unit_converts_to_the_others_of_its_dimension():
    units = sorted({unit for readings in READINGS.values() for unit in readings}, key=repr)
    for source, target in pairwise(units):
        if source.dimension == target.dimension:
            assert conversion(source, target)[0] * conversion(target, source)[0] == pytest.approx(1)


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 10**15), st.integers(0, 99))
def test_digits_are_read_exactly(whole, cents):
    [quantity] = find_quantities(f"It cost ${whole:,}.{cents:02}.")
    assert quantity.value == whole + Fraction(cents, 100)
