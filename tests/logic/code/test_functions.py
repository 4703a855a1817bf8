import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrobora.logic.code.functions import find_functions

DOUBLE = "```python\ndef double(n):\n    return 2 * n\n```\n\n"


def examples(text):
    return [(one.call, one.stated) for function in find_functions(text) for one in function.examples]


@pytest.mark.parametrize(
    "stated",
    [
        "```pycon\n>>> double(4)\n8\n```",
        "```python\nassert double(4) == 8, 'even'\n```",
        "```python\nprint(double(4))  # Output: 8\n```",
        "```python\ndouble( 4 )  # 8\n```",
        "For example, `double(4)` returns `8`.",
        "Calling double(4) should return 8.",
        "- double(4) ➞ 8",
    ],
)
def test_examples_are_read_however_they_are_written(stated):
    assert examples(DOUBLE + stated) == [("double(4)", "8")]


@pytest.mark.parametrize(
    "stated",
    [
        "```python\nassert double(4) != 9\n```",
        "```python\nassert not double(4) == 9\n```",
        "```python\nassert 1 + double(4) == 9\n```",
        "```python\nassert double(4) == 4 + 4\n```",
        "```python\nif double(4) == 9:\n    pass\n```",
        "```python\nassert double(n) == 9\n```",
        "```python\nassert other.double(4) == 9\n```",
        "```python\ndouble(4)  # 2 times as much\n```",
        "You might think that `double(4)` returns 9.",
    ],
)
def test_other_mentions_are_no_examples(stated):
    assert examples(DOUBLE + stated) == []


def test_code_that_the_text_shows_as_faulty_is_left_alone():
    assert find_functions(f"This version has a bug:\n\n{DOUBLE}`double(4)` should return 9.") == []


def test_each_version_answers_for_its_own_examples():
    second = DOUBLE.replace("2 * n", "3 * n")
    found = find_functions(f"{DOUBLE}`double(4)` returns 8.\n\n{second}`double(4)` returns 12.")
    assert [[one.stated for one in function.examples] for function in found] == [["8"], ["12"]]


def test_a_stub_gives_its_description_and_examples_to_the_answer():
    docstring = '"""Return twice the number.\n    >>> double(4)\n    8\n    """'
    stub = DOUBLE.replace("return 2 * n", docstring)
    (function,) = find_functions(stub + DOUBLE)
    assert function.description.startswith("Return twice the number.")
    assert [one.stated for one in function.examples] == ["8"]


def test_a_program_holds_what_the_function_needs_and_no_more():
    code = "import numpy\nimport math\nTWO = 2\ndef root(n):\n    return math.sqrt(n) * TWO\nname = input()\n"
    (function,) = find_functions(code)
    assert function.program.source == "import math\nTWO = 2\ndef root(n):\n    return math.sqrt(n) * TWO"


literals = st.recursive(
    st.integers() | st.booleans() | st.text("ab )(,.#", max_size=5),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(literals, literals)
def test_a_doctest_is_read_back_as_written(argument, result):
    text = f"{DOUBLE}```\n>>> double({argument!r})\n{result!r}\n```"
    assert examples(text) == [(f"double({argument!r})", repr(result))]
