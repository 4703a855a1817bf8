from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrobora.logic.arithmetic.reading import read_sums

seeded = settings(derandomize=True, deadline=None, max_examples=150)


def outcomes(text):
    return [one.sum.holds for one in read_sums(text).stated]


@pytest.mark.parametrize(
    "text",
    [
        "0.1 + 0.2 = 0.3",
        "π·5^2 = 78.54",
        "3 x $16.50 = $49.50",
        "(1/6)*1646864 = 274477",
        "(2+3)**2 = 25",
        "2³ + 1 = 9",
        "15% of 80 is 12.",
        "Seven times eight is fifty-six.",
        "The square root of 144 is 12.",
        "20 / 80 × 100 = 25%",
        "20/80 = 25%",
        "6 ÷ 1/2 = 12",
        "1 1/2 + 2¼ = 3.75",
        "4 + 5 = 9 million",
        "2 × 500k = 1 million",
        "365 × 24 ≈ 8,800",
        "2^100 = 1.27 × 10^30",
        "27^(1/3) = 3",
        "3 - 5 = -2",
        "12 = 3 × 4",
        "1 000 + 2 500 = 3 500",
        "14 segments x 30 minutes per segment = 420 minutes",
        "So **12 × 12** = **144**.",
        r"\(\frac{3}{4} \times 8 = 6\)",
        r"$3 \times 4 = 12$",
        "The sum (3 + 4 = 7) is odd.",
        "- 3 + 4 = 7",
        "3 + 4 +\n5 = 12",
        "Total = 5 + 3\nTotal = 8",
    ],
)
def test_right_calculations_hold(text):
    assert outcomes(text) == [True]


@pytest.mark.parametrize(
    ("text", "working"),
    [
        ("7 × 8 = 54", "7 × 8 = 56, not 54."),
        ("Rate = 1.2 * $1616598 = $1941917.6", "1.2 * $1616598 = 1,939,917.6, not $1941917.6."),
        ("2 + 3 × 4 = 20", "2 + 3 × 4 = 14, not 20."),
        ("25 × 41 = 1000", "25 × 41 = 1,025, not 1000."),
        ("She sold 15% of 80 = 14 tickets.", "15% of 80 = 12, not 14."),
        ("Seven times eight is fifty-four.", "Seven times eight = 56, not fifty-four."),
        ("100 / 3 = 33.5", "100 / 3 = 33.33333…, not 33.5."),
        ("30/80 = 45%", "30/80 = 37.5%, not 45%."),
        ("2 × 6 = 3 × 5", "2 × 6 = 12, but 3 × 5 = 15."),
        ("5 apples + 3 apples = 9 apples", "5 apples + 3 apples = 8, not 9."),
        ("Total for May = $40 + $35\nTotal for May = $65", "$40 + $35 = 75, not $65."),
        ("Total = 40 + 35\n= 65", "40 + 35 = 75, not 65."),
        ("If he buys 3, he pays 3 × $4 = $14.", "3 × $4 = 12, not $14."),
    ],
)
def test_wrong_calculations_show_their_working(text, working):
    assert [(one.sum.holds, one.sum.working) for one in read_sums(text).stated] == [(False, working)]


@pytest.mark.parametrize(
    "text",
    [
        "D + 17068132 - 12 = 8534054",
        "7x + 11 = 162",
        "2 x + 3 = 7",
        "3 + 4 = 2x",
        "3 + 4 = 5 + y",
        "f(2) + 3 = 7",
        "log 100 + 1 = 3",
        "3! + 1 = 7",
        "Half of 10 + 2 = 7",
        "The average of 4 + 6 = 5",
        "5 + 9 = 2 (mod 12)",
        "In binary, 1 + 1 = 10.",
        "7 / 2 = 3 remainder 1",
        "7 / 2 = 3",
        "200 / 4824529 = 0.0000414",
        "0.333 × 3000 = 1000",
        "3.14 × 25 = 78.54",
        "$4.2 million + $3.1 million = $7.4 million",
        "1,234 × 5,678 = 7,000,000",
        "100 + 10% = 110",
        "1.000 + 500 = 1.500",
        "1,5 + 2,5 = 4",
        "10:30 + 2 = 12:30",
        "2 hours + 30 minutes = 150 minutes",
        "3 × 20 minutes = 1 hour",
        "4 × 25 cents = $1",
        "2 weeks × $5 per day = $70",
        "3 dimes + 2 nickels = 40 cents",
        "2 × 6 eggs = 1 dozen",
        "90 / 60 = 1 hour and 30 minutes",
        "3 + 4 = 7 × 2 = 14",
        "Step 1 - 3 + 4 = 7",
        "Rooms 1 + 2 = 40 seats",
        "Week 1 = 3 + 4",
        "Ages 18-24 = 35%",
        "2019/20 = 45",
        "1/4 = 25 people",
        "A 2x4 = $5",
        "9/11 is 20 years ago.",
        "5 times 3 is 3 more than 12.",
        "It is false that 2 + 2 = 5.",
        "The Party's poster read “2 + 2 = 5”.",
        "If 2 + 2 = 5, anything follows.",
        "Is 7 × 8 = 54?",
        "Run `1 + 1 = 3` or see https://example.org/?q=1+1=3.",
        "```\nx = 1 + 1 = 3\n```",
        "__import__('os').getpid() + 1 = 2",
    ],
)
def test_what_may_be_meant_otherwise_is_never_called_wrong(text):
    assert set(outcomes(text)) <= {True}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 / 0 = 5", "divides by zero"),
        ("9^9^9^9 = 7", "3,000 digits"),
        ("1e999999999 + 1 = 2", "3,000 digits"),
        ("(" * 40 + "1 + 1" + ")" * 40 + " = 2", "nested"),
        ("1+" * 300 + "1 = 301", "numbers and signs"),
    ],
)
def test_what_cannot_be_computed_names_the_cause(text, cause):
    (found,) = read_sums(text).stated
    assert found.sum.holds is None
    assert cause in found.sum.working


def combine(left, sign, right):
    (ours, a), (theirs, b) = left, right
    sign = "+" if sign == "/" and not b else sign
    value = {"+": a + b, "-": a - b, "×": a * b, "/": a / (b or 1)}[sign]
    return f"({ours} {sign} {theirs})", value


numbers = st.integers(0, 10**7).flatmap(
    lambda n: st.sampled_from([(f"{n}", Fraction(n)), (f"{n:,}", Fraction(n))])
)
signs = st.sampled_from("+-×/")
terms = st.recursive(numbers, lambda inner: st.builds(combine, inner, signs, inner), max_leaves=5)
calculations = st.builds(combine, terms, signs, terms)


def to_places(value, places):
    whole, part = divmod(abs(round(value * 10**places)), 10**places)
    return f"{'-' if value < 0 else ''}{whole}.{part:0{places}}"


@seeded
@given(calculations, st.integers(1, 6))
def test_a_rounded_result_is_never_wrong_and_an_exact_one_holds(calculation, places):
    text, value = calculation
    found = outcomes(f"{text} = {to_places(value, places)}")
    assert found == [True] if (value * 10**places).denominator == 1 else set(found) <= {True}


@seeded
@given(calculations, st.integers(1, 99))
def test_a_result_that_is_off_is_wrong(calculation, error):
    text, value = calculation
    stated = to_places(value + error + Fraction(1, 7), 5)
    assert outcomes(f"{text} = {stated}") == [False]


pieces = (
    "1 0 20 3.5 1,000 1e9 ½ % $ + - * / ^ ( ) = ≈ x ² √ π of is million miles from to rose , . \n ** 2020"
)


@seeded
@given(st.lists(st.sampled_from([*pieces.split(" "), " ", " "]), max_size=25), st.sampled_from(["", " "]))
def test_any_text_is_read_and_spans_point_into_it(parts, gap):
    text = gap.join(parts)
    for one in read_sums(text).stated:
        assert 0 <= one.span[0] < one.span[1] <= len(text)
