from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrobora.logic.programs import InvalidProgramError, Operation, Program, Statement, parse
from corrobora.logic.programs.truth import Truth, evaluate

FACTS = 'a = Verify("A.")\nb = Verify("B.")\nc = Verify("C.")\n'
RANK = {False: 0, None: 1, True: 2}


def predict(expression, **values):
    truths = {name: Truth(value, {name: 0.9}) for name, value in values.items()}
    return evaluate(parse(f"{FACTS}label = Predict({expression})").prediction, truths)


@pytest.mark.parametrize(("a", "b"), list(product(RANK, repeat=2)))
def test_truth_tables(a, b):
    assert predict("a and b", a=a, b=b).value is min(a, b, key=RANK.get)
    assert predict("a or b", a=a, b=b).value is max(a, b, key=RANK.get)
    assert RANK[predict("not a", a=a).value] == 2 - RANK[a]


def test_not_binds_before_and_and_and_before_or():
    assert predict("a or b and c", a=True, b=True, c=False).value is True
    assert predict("(a or b) and c", a=True, b=True, c=False).value is False
    assert predict("not a and b", a=False, b=False).value is False


def test_an_outcome_rests_only_on_the_steps_that_it_needs():
    assert list(predict("a and b and c", a=True, b=False, c=None).confidence) == ["b"]
    assert predict("a and b and a", a=True, b=True).probability == pytest.approx(0.81)


def test_a_program_is_read_as_a_model_writes_it():
    program = parse(
        "```python\r\n# The claim is ...\r\ndef program():\r\n"
        "    who = Question('Who wrote \\'Tide #2\\'?')  # first\r\n\r\n"
        '    fact = Verify(f"{who} was born in Lyon.")\r\n    label = Predict(fact)\r\n\r\n```'
    )
    question, fact = program.statements
    assert question.template == "Who wrote 'Tide #2'?"
    assert fact.filled({"who": "{who} \\1"}) == "{who} \\1 was born in Lyon."


@pytest.mark.parametrize(
    "text",
    [
        "",
        FACTS,
        FACTS + "label = Predict(d)",
        FACTS + "label = Predict()",
        FACTS + "label = Predict(True)",
        FACTS + "label = Predict(a b)",
        FACTS + "label = Predict((a)",
        FACTS + "label = Predict(a and)",
        FACTS + "label = Predict(a)\nprint(label)",
        FACTS + 'a = Verify("Again.")\nlabel = Predict(a)',
        FACTS + 'd = Verify("{a} holds.")\nlabel = Predict(d)',
        FACTS + "label = Predict(" + "not " * 17 + "a)",
        FACTS + "label = Predict(" + "(" * 5000 + "a" + ")" * 5000 + ")",
        FACTS + "label = Predict(a" + " and a" * 5000 + ")",
        "".join(f'f{n} = Verify("A.")\n' for n in range(13)) + "label = Predict(f0)",
        'q = Question("Who?")\nlabel = Predict(q)',
        'a = Verify("{q} won.")\nq = Question("Who?")\nlabel = Predict(a)',
        'a = Verify(" ")\nlabel = Predict(a)',
        'a = Verify("A" + str(1))\nlabel = Predict(a)',
    ],
    ids=lambda text: text[-30:],
)
def test_an_invalid_program_is_refused(text):
    with pytest.raises(InvalidProgramError):
        parse(text)


EXPRESSIONS = st.recursive(
    st.just("a"),
    lambda inner: (
        st.builds(Operation, st.just("not"), st.tuples(inner))
        | st.builds(Operation, st.sampled_from(["and", "or"]), st.tuples(inner, inner))
    ),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text("ab\"'\\#()é=", min_size=1), EXPRESSIONS)
def test_a_written_program_reads_back_the_same(text, expression):
    program = Program((Statement("a", "verify", text),), expression)
    assert parse(str(program)) == program


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(["a", "b", "not", "and", "or", "(", ")"]), max_size=7))
def test_whatever_parses_means_what_it_would_in_python(tokens):
    expression = " ".join(tokens)
    try:
        value = predict(expression, a=True, b=False).value
    except InvalidProgramError:
        return
    assert value is eval(expression, {"a": True, "b": False})
