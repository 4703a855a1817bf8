import asyncio

import pytest
from support.llm import FakeLLM

from corrobora.agents.toolbox.code import CodeTool
from corrobora.logic.code.functions import find_functions
from corrobora.models.llm import LLM
from corrobora.tools.cache import Cache
from corrobora.tools.sandbox import LimitError


def function(body, example="", docstring="Return twice the given number."):
    (found,) = find_functions(f'def double(n):\n    """{docstring}"""\n    {body}\n\n{example}\n')
    return found


def decide(*arguments):
    return asyncio.run(CodeTool(None).decide(function(*arguments)))


def test_a_wrong_value_refutes_with_the_call_shown():
    decision = decide("return n * n", "assert double(2) == 4\nassert double(3) == 6")
    assert decision.verdict == "refuted"
    assert [one.quote for one in decision.evidence] == ["double(3) returns 9, not 6."]


@pytest.mark.parametrize(
    ("body", "example"),
    [
        ("return 2 * n", "assert double(3) == 6"),
        ("return 2 / n", "print(double(3))  # 0.67"),
        ("print(2 * n)", "double(3)  # prints 6"),
        ("return str(2 * n)", "print(double(3))  # 6"),
    ],
)
def test_stated_results_support(body, example):
    assert decide(body, example).verdict == "supported"


@pytest.mark.parametrize(
    ("body", "example"),
    [
        ("import numpy\n    return 0", "assert double(3) == 6"),
        ("import random\n    return random.random()", "assert double(3) == 6"),
        ("return list(set(n))", "assert double([3, 1, 2]) == [1, 2, 3]"),
        ("n.sort()", "double([2, 1])  # [1, 2]"),
        ("try:\n        import numpy\n    except Exception:\n        return 0", "assert double(3) == 6"),
    ],
)
def test_what_the_sandbox_cannot_judge_is_unverified(body, example):
    assert decide(body, example).verdict == "unverified"


def test_code_cannot_touch_files(tmp_path):
    secret, made = tmp_path / "secret.txt", tmp_path / "made.txt"
    secret.write_text("hidden words")
    for body in (f"return open({str(secret)!r}).read()", f"return open({str(made)!r}, 'w').write('x')"):
        decision = decide(body, "assert double(3) == 6")
        assert decision.verdict == "unverified"
        assert "hidden words" not in decision.reason
    assert not made.exists()


@pytest.mark.parametrize(
    ("body", "cause"), [("while True:\n        pass", "seconds"), ("return 'x' * 10**10", "MB")]
)
def test_code_past_a_limit_is_refused(body, cause):
    with pytest.raises(LimitError, match=cause):
        decide(body, "assert double(3) == 6")


@pytest.mark.parametrize(
    ("body", "solutions", "verdict"),
    [
        ("return n + n", ["2 * n", "2 * n", "n"], "supported"),
        ("return abs(2 * n)", ["2 * n", "n + n", "1 / 0"], "refuted"),
        ("return abs(2 * n)", ["2 * n", "n + n", "abs(n + n)"], "unverified"),
        ("return abs(2 * n)", ["1 / 0"] * 3, "unverified"),
    ],
)
def test_other_solutions_vote_on_generated_inputs(tmp_path, body, solutions, verdict):
    async def vote(server):
        llm = LLM(server.settings(), Cache(tmp_path, 60))
        try:
            return await CodeTool(llm).decide(function(body))
        finally:
            await llm.aclose()

    waiting = list(solutions)
    with FakeLLM() as server:
        calls = ["double(0)", "double(5)", "double(-2)", "double(input())", "other(1)"]
        server.on("code_inputs", lambda call: {"calls": calls})
        server.on("code_solution", lambda call: {"code": f"def double(n):\n    return {waiting.pop()}"})
        assert asyncio.run(vote(server)).verdict == verdict
    assert not any(body in call.text for call in server.calls)
