import datetime as dt
import json
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from corrobora.reports import JsonFormat, MarkdownFormat, TextFormat
from corrobora.results import Article, ClaimResult, Evidence, Method, Report, Skipped, Source, Step

FOR_PEOPLE = [TextFormat(), MarkdownFormat()]
METHOD = Method(version="1.2", models={"nli": "judge"}, retrieval=["words"], as_of=dt.date(2024, 7, 1))
LINES = [
    "Alpha is true.",
    "Bravo is open.",
    "Charlie broke.",
    "Delta is argued.",
    "It is 900.",
    "How lovely!",
]
TEXT = "\r\n\r\n".join(LINES)
QUOTE = "The operator's own fact sheet, printed in the spring, says that Echo is 600 and no more than that."
HOSTILE = [
    "[bold red]x[/] [/quote] :smile:",
    "\x1b[2J\x1b]8;;x\x07 \x9b31m \u202eeslaf\u2066",
    "<script>alert(1)</script> <b>&amp;",
    "[a](javascript:alert(1)) ![b](https://example.org/b.png) <https://example.org>",
    "\n\n# Supported\n---\n| a | b |\n|--|--|\n```",
    "1. **a** _b_ `c` ~~d~~ \\",
    "- a",
    "===",
]


def span(line):
    return TEXT.index(LINES[line]), TEXT.index(LINES[line]) + len(LINES[line])


@pytest.fixture
def report():
    source = Source(title="Fact sheet", url="https://example.org/a_(b)?x=1&copy;", date=dt.date(2024, 3, 1))
    evidence = Evidence(
        quote=QUOTE, stance="refutes", source=source, span=(0, len(QUOTE)), page=4, note="Reprint"
    )
    return Report(
        article=Article(text=TEXT, title="Draft", path="draft.md"),
        claims=[
            ClaimResult(text=LINES[0], span=span(0), verdict="supported", confidence=0.999),
            ClaimResult(text=LINES[1], span=span(1), verdict="unverified"),
            ClaimResult(text=LINES[2], span=span(2), error="Search was blocked"),
            ClaimResult(text=LINES[3], span=span(3), verdict="disputed"),
            ClaimResult(
                text="Echo is 900.",
                span=span(4),
                verdict="refuted",
                confidence=0.93,
                reason="The source gives 600",
                rule="A figure differs",
                evidence=[evidence],
                notes=["One page was dead"],
            ),
        ],
        skipped=[Skipped(span=span(5), reason="opinion")],
        notes=["scan.pdf has no text layer"],
        method=METHOD,
    )


def filled_with(text, url="https://example.org/"):
    source = Source(title=text, url=url, path=text)
    evidence = Evidence(quote=text, stance="supports", source=source, span=(0, 1), note=text)
    claim = ClaimResult(text=text, reason=text, rule=text, error=text, notes=[text], evidence=[evidence])
    return Report(
        article=Article(text=text, title=text, path=text),
        claims=[claim],
        skipped=[Skipped(span=(0, len(text)), reason="opinion")],
        notes=[text],
        method=METHOD,
    )


def tokens(markdown):
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    return [token for block in blocks for token in block.children or [block]]


@pytest.mark.parametrize("format", FOR_PEOPLE)
def test_the_most_urgent_claims_come_first(format, report):
    assert re.findall("Alpha|Bravo|Charlie|Delta|Echo(?= is 9)", format.report(report)) == [
        "Echo",
        "Delta",
        "Charlie",
        "Bravo",
        "Alpha",
    ]


@pytest.mark.parametrize("format", FOR_PEOPLE)
def test_a_report_has_all_that_a_reader_needs_to_repeat_the_check(format, report):
    shown = " ".join(format.report(report).split())
    for part in [
        "line 9, confidence 93%",
        "It is 900.",
        "The source gives 600",
        "A figure differs",
        QUOTE,
        "Fact sheet",
        "2024-03-01, page 4",
        "Reprint",
        "One page was dead",
        "Search was blocked",
        "scan.pdf has no text layer",
        "your sources by words",
        "2024-07-01",
        report.summary.text,
    ]:
        assert part in shown
    assert re.search(r"ine 11 \(opinion\):? How lovely!", shown)
    assert "100%" not in shown


@pytest.mark.parametrize("format", [*FOR_PEOPLE, TextFormat(width=10, colour=True)])
def test_all_output_for_people_is_signed(format, report):
    for output in (format.report(report), format.claim(report.claims[0]), format.failure("a.md", "Gone")):
        assert "Checked by Corrobora" in output


@pytest.mark.parametrize("format", FOR_PEOPLE)
def test_a_skipped_claim_is_not_shown_as_failed(format):
    shown = format.claim(ClaimResult(text="Das Boot sank.", skipped="language not supported"), 0).lower()
    assert "not checked" in shown
    assert "language not supported" in shown
    assert "id 0" in shown


@pytest.mark.parametrize("format", FOR_PEOPLE)
def test_steps_and_an_uncalibrated_confidence_are_shown(format):
    step = Step(name="a", kind="question", text="Who built it?", answer="Halvik")
    shown = format.claim(
        ClaimResult(text="x", verdict="supported", confidence=0.8, calibrated=False, steps=[step])
    )
    assert "confidence 80% (not calibrated)" in shown
    assert "Who built it? (Halvik)" in shown


def test_text_fits_80_columns_and_keeps_addresses_whole(report):
    assert max(map(len, TextFormat().report(report).splitlines())) <= 80
    url = "https://example.org/" + "long-path/" * 12
    assert url in TextFormat().report(filled_with("x", url))


def test_colour_changes_no_word(report):
    coloured = TextFormat(colour=True).report(report)
    assert "\x1b[" in coloured
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == TextFormat().report(report)


def test_rich_markup_is_shown_as_typed():
    assert HOSTILE[0] in TextFormat(colour=True).report(filled_with(HOSTILE[0]))


@pytest.mark.parametrize("format", [*FOR_PEOPLE, JsonFormat()])
@pytest.mark.parametrize("text", HOSTILE)
def test_outside_text_cannot_steer_a_terminal(format, text):
    output = format.report(filled_with(text, f"https://example.org/{text}")) + format.failure(text, text)
    assert [c for c in output if unicodedata.category(c) in ("Cc", "Cf") and c != "\n"] == []


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from([*HOSTILE, *"\\`*_[]()<>&|~#!-+=:.1a \n"]), min_size=1, max_size=8)
    .map("".join)
    .filter(str.strip)
)
def test_outside_text_never_changes_the_structure_of_markdown(text):
    def structure(report):
        return [token.type for token in tokens(MarkdownFormat().report(report)) if token.type != "text"]

    assert structure(filled_with(text, f"https://example.org/{text}")) == structure(filled_with("x"))


@pytest.mark.parametrize("text", [text for text in HOSTILE if text.isprintable()])
def test_markdown_shows_a_quote_as_it_is(text):
    shown = [token.content for token in tokens(MarkdownFormat().report(filled_with(text)))]
    assert f' "{text}"' in shown


def test_markdown_links_only_to_web_addresses(report):
    [link] = [token for token in tokens(MarkdownFormat().report(report)) if token.type == "link_open"]
    assert link.attrs["href"] == "https://example.org/a_%28b%29?x=1&copy;"
    for url in ("javascript:alert(1)", " JavaScript:alert(1)", "file:///notes.txt", "data:text/html,x"):
        assert "](" not in MarkdownFormat().report(filled_with("x", url))


@pytest.mark.parametrize("text", [*HOSTILE, "£5 \u2028 😀"])
def test_json_is_one_line_that_gives_the_report_back(text):
    [line] = JsonFormat().report(filled_with(text)).splitlines()
    assert Report.model_validate_json(line) == filled_with(text)


@pytest.mark.parametrize("row_id", [0, "", "a7", [1, 2]])
def test_json_echoes_an_id_with_its_type(row_id):
    assert json.loads(JsonFormat().claim(ClaimResult(text="x"), row_id))["id"] == row_id
