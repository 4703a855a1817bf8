import datetime as dt

import pytest

from corrobora.reports import MarkdownFormat, TextFormat
from corrobora.results import Article, ClaimResult, Evidence, Impression, Method, Report, Source, Step, Usage

pytestmark = pytest.mark.parametrize("format", [TextFormat(width=200), MarkdownFormat()])


def quoted(text, stance):
    return Evidence(quote=text, stance=stance, source=Source(title="Register"), span=(0, len(text)))


def test_each_step_is_followed_by_its_quote_which_is_shown_once(format):
    owner, seat = quoted("Gorse owns the mill.", "supports"), quoted("Gorse is in Hale.", "refutes")
    steps = [
        Step(name="a", kind="question", text="Who owns it?", answer="Gorse", evidence=[owner]),
        Step(name="b", kind="verify", text="Gorse is in Dorn.", verdict="refuted", evidence=[seat]),
    ]
    shown = format.claim(ClaimResult(text="x", verdict="refuted", steps=steps, evidence=[seat, owner]))
    parts = ["Who owns it? (Gorse)", owner.quote, "Gorse is in Dorn. (refuted)", seat.quote]
    assert sorted(parts, key=shown.index) == parts
    assert shown.count(seat.quote) == 1


def test_a_working_is_not_shown_as_a_quotation(format):
    working = Evidence(quote="2 + 2 = 4", stance="refutes", source=Source(title="Calculator"))
    shown = format.claim(ClaimResult(text="x", verdict="refuted", tool="arithmetic", evidence=[working]))
    assert "Working" in shown and "arithmetic" in shown and "2 + 2 = 4" in shown and '"' not in shown


def test_usage_and_impressions_stand_apart_from_the_verdicts(format):
    report = Report(
        article=Article(text="Calm.\nPanic now."),
        claims=[],
        skipped=[],
        impressions=[Impression(question="Is context missing?", answer="yes", span=(6, 16))],
        usage=Usage(llm_calls=3, input_tokens=1200, output_tokens=80, dollars=0.0123),
        method=Method(version="1", models={}, retrieval=[], as_of=dt.date(2024, 7, 1)),
    )
    shown = format.report(report)
    assert "rest on no source" in shown.lower()
    assert 'Is context missing? Yes, line 2: "Panic now."' in shown
    assert "3 calls, 1,200 tokens in, 80 out" in shown and "0.0123" in shown
