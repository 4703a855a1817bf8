import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from corrobora.models.llm.replies import final_json

PIECES = st.lists(st.sampled_from(["{", "}", '"a"', ":", "1", "```", "\n", "<think>", "</think>", " "])).map(
    "".join
)
WRAPPINGS = ["{}", "```json\n{}\n```", '<think>{{"draft": 1}}</think>{}', "Sure:\n{}\nDone."]


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(st.text(), st.text() | st.integers(), max_size=3), st.sampled_from(WRAPPINGS))
def test_an_object_survives_its_wrapping(value, wrapping):
    assert final_json(wrapping.format(json.dumps(value))) == value


@settings(derandomize=True, deadline=None)
@given(PIECES)
def test_any_text_gives_an_object_or_a_value_error(text):
    with suppress(ValueError):
        assert isinstance(final_json(text), dict)


def test_a_thinking_tag_inside_a_quote_is_text():
    assert final_json('{"quote": "a </think> b"}') == {"quote": "a </think> b"}
