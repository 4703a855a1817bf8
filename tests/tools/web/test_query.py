import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrobora.tools.web.query import Query, keyword_tries, plain_words


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ('He said "never again" at -5 degrees', "He said never again at 5 degrees"),
        ("site:gov.example ~40 mills* why?", "site gov.example 40 mills why"),
        ("!! !g :fr <3 \\first", "g fr 3 first"),
        ("war OR peace AND NOT both", "war or peace and not both"),
        ("O'Neil's COVID-19 toll: 1,200.5 or 54%", "O'Neil's COVID-19 toll 1,200.5 or 54%"),
        ("ｓｉｔｅ：x −5 +3", "site x 5 3"),
        ("दिल्ली में बारिश", "दिल्ली में बारिश"),
    ],
)
def test_operators_become_words(claim, words):
    assert plain_words(claim) == words


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.text() | st.sampled_from(["-", '"', " OR ", "a:", " !", "x" * 290, " a" * 60])).map("".join)
)
def test_any_text_gives_words_within_every_limit(text):
    words = plain_words(text)
    assert len(words) <= 300
    assert len(words.split()) <= 50
    assert not re.search(r'["*?~:!<\\\n]|(^| )(\W|(AND|OR|NOT)( |$))', words)


def test_keywords_are_tried_narrow_then_wide():
    keywords = ("Lake Orva", "~", "Norland", "depth", "212", "survey")
    assert keyword_tries(Query("", keywords)) == ["Lake Orva Norland depth 212", "Lake Orva Norland"]
    assert keyword_tries(Query("Lake Orva", ())) == ["Lake Orva"]
