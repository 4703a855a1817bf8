import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrobora.logic.words import terms


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The ferries were running", "ferry runs"),
        ("São Paulo", "SAO PAULO"),
        ("Sa\u0303o", "São"),
        ("4,200 and 1,234,567", "4200 1234567"),
        ("Biden’s taxes", "Biden tax"),
        ("U.S. troops", "US troops"),
        ("ﬁsh", "fish"),
        ("elec\u00adtion", "election"),
        ("COVID-19", "covid 19"),
    ],
)
def test_spellings_of_the_same_words_agree(one, other):
    assert terms(one) == terms(other) != []


def test_figures_stay_whole_and_apart():
    assert terms("3.5% or $1.2bn of 4,200 in 2011,2012.") == ["3.5", "1.2", "bn", "4200", "2011", "2012"]


def test_stop_words_are_left_out():
    assert terms("It was in the") == []


@settings(derandomize=True)
@given(st.text(st.characters(exclude_categories=())))
def test_any_text_gives_non_empty_terms_and_spares_the_next_word(text):
    found = terms(f"{text} ferry")
    assert all(found)
    assert found[-1] == "ferri"
