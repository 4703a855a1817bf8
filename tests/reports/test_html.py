import html5lib
import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.reports import filled_with, long_report, report_on, span, varied_report
from typer.testing import CliRunner

from corrobora.cli.main import app
from corrobora.errors import InputError
from corrobora.reports.html import HtmlFormat, render_html
from corrobora.results import ClaimResult, Impression
from corrobora.tools.readers import read_sources

HOSTILE = [
    "<script>alert(1)</script> </pre></title><img src=x onerror=alert(1)> &lt;img src=y&gt;",
    '" onmouseover="alert(1)" \' onfocus=\'alert(1)',
    "[a](javascript:alert(1)) ![b](https://example.org/b.png) {{ 7 * 7 }}",
    "\x1b[2J\x00 \x9b31m \u202eeslaf\u2066",
]


def parsed(page):
    """Strictly: any error that the standard names is raised."""
    html5lib.HTMLParser(strict=True).parse(page)
    return lxml.html.fromstring(page)


def words(element):
    return " ".join(element.text_content().split())


def marked(page):
    return [words(piece) for piece in page.find_class("words")]


def test_the_article_reads_as_prose_with_its_structure():
    article = parsed(render_html(varied_report())).find_class("text")[0]
    assert marked(article) == [
        "The dam opened in 2011 and is 80 metres high.",
        "It cost £40 million.",
        "Its lake drowned two villages.",
        "Fees rose from £20 to £30, a rise of 20%.",
        "The architect was born in Tolvey.",
        "2023",
        "52,000",
    ]
    assert [words(heading) for heading in article.iter("h3")] == ["The money"]
    assert [item.get("value") for item in article.iter("li")] == ["3", "4"]
    assert [words(cell) for cell in article.xpath(".//tr[position() < 3]/*")] == [
        *("Year", "Visitors"),
        *("2022", "41,000"),
    ]
    assert words(article.find(".//blockquote")).startswith("Fees rose")
    assert "What a sight it is!not checked: opinion Its lake" in words(article)
    assert not {"title:", "remark"} & set(words(article).split())


def test_a_sentence_with_two_claims_is_marked_by_the_more_urgent():
    mark = parsed(render_html(varied_report())).find_class("mark")[0]
    assert "refuted" in mark.classes
    assert [words(flag) for flag in mark.find_class("flag")] == [
        "✓ supported (claim 1)",
        "✕ refuted (claim 2)",
    ]


def test_a_report_has_all_that_a_reader_needs_to_repeat_the_check():
    report = varied_report()
    report.impressions = [Impression(question="Is it satire?", answer="no")]
    page = parsed(render_html(report))
    for part in [
        "Claim 2 · confidence 93%",
        "The source gives 2014, not 2011.",
        "Work began in 2009. The dam opened in 2014. The lake filled by spring.",
        "Fact sheet · 2024-03-01 · page 4",
        "Also in two reprints.",
        "a date differs",
        "Orla dam opening",
        "One page was dead.",
        "Search was blocked.",
        "Who designed the dam? Ada Oru",
        "Ada Oru drew the plans.",
        "who = Question(",
        "Over budget · line 15 Visitors come from all over.",
        "scan.pdf has no text layer.",
        "Is it satire? No.",
        "your sources by words",
        report.summary.text,
    ]:
        assert part in words(page.body)
    assert "(30 - 20) / 20\n  = 50%" in [block.text for block in page.iter("pre")]
    assert "https://example.org/a?x=1&copy;" in page.xpath("//a/@href")


def test_the_file_is_whole_after_every_section_and_its_links_lead_somewhere():
    format, report, text = HtmlFormat(), varied_report(), ""
    for section in [
        format.failure("gone.md", "no such file"),
        format.report(report),
        format.report(report),
        format.claim(report.claims[1], "row-7"),
        format.claim(ClaimResult(text="Das Boot sank.", skipped="language not supported")),
        format.report(report_on("")),
    ]:
        page = parsed(text := text + section)
    ids = page.xpath("//@id")
    assert len(ids) == len(set(ids))
    assert {link[1:] for link in page.xpath("//a/@href") if link.startswith("#")} <= set(ids)
    assert text.count("<style>") == 1
    assert all(part in words(page.body) for part in ["no such file", "id row-7", "language not supported"])


@pytest.mark.parametrize("text", HOSTILE)
@pytest.mark.parametrize("url", ["javascript:alert(1)", " data:text/html,x", 'https://example.org/"><b a="'])
def test_outside_text_stays_text(text, url):
    page = parsed(render_html(filled_with(text, url)))
    harmless = parsed(render_html(filled_with("A *word*.", url)))

    def markup(tree):
        return {(element.tag, name) for element in tree.iter() for name in ["", *element.attrib]}

    assert markup(page) <= markup(harmless)
    assert len(page.xpath("//script")) == 1
    assert all(link.startswith(("#", "https://example.org/")) for link in page.xpath("//a/@href"))
    assert not set("\x1b\x9b\u202e\u2066") & set(page.text_content())
    assert text[:7] in words(page.find_class("claim")[0]) or not text.isprintable()


def test_half_a_character_cannot_make_the_file_unwritable():
    assert "&#65533;" in HtmlFormat().failure("caf\udce9.md", "no such file")


@pytest.mark.parametrize(
    "write",
    [
        lambda format: format.report(varied_report()),
        lambda format: format.claim(varied_report().claims[1]),
        lambda format: format.failure("gone.md", "no such file"),
    ],
)
def test_a_saved_report_is_never_evidence(write, tmp_path):
    (path := tmp_path / "report.html").write_text(write(HtmlFormat()))
    with pytest.raises(InputError, match="own reports"):
        list(read_sources(path))


def test_the_command_puts_every_input_on_one_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "draft.md").write_text("What a lovely morning!")
    (tmp_path / "dam.txt").write_text("The dam opened in 2014.")
    result = CliRunner().invoke(app, ["check", "gone.md", "draft.md", "-s", "dam.txt", "-o", "report.html"])
    page = parsed((tmp_path / "report.html").read_text())
    assert result.exit_code == 2
    assert [words(heading) for heading in page.iter("h1")] == ["gone.md", "draft.md"]


def test_the_lines_of_a_transcript_and_pictures_are_shown():
    text = "ANNA: we built it in a year\r\nBEN: no we did not\r\n\r\n![The dam](dam.png)\r\n\r\n"
    text += f"![A chart](data:image/png;base64,{'QUFB' * 900})"
    claim = ClaimResult(text="The dam", span=span("![The dam](dam.png)", text), verdict="unverified")
    article = parsed(render_html(report_on(text, [claim]))).find_class("text")[0]
    assert len(article.findall(".//br")) == 1
    assert marked(article) == ["(Picture: The dam)"]
    assert words(article).endswith("(Picture: A chart)")


def test_the_file_grows_only_as_the_claims_do():
    empty, small, large = (len(render_html(long_report(size))) for size in (0, 50, 500))
    assert large - empty < 10.5 * (small - empty)


_PARTS = ["w ", "w ", "w. ", "\n", "\r\n\r\n", "\n# ", "\n- ", "\n> ", "\n| w | w |\n", "\n```\n", " ** "]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(_PARTS), max_size=25).map("".join), st.data())
def test_any_spans_leave_the_words_whole_and_every_claim_listed(text, data):
    edges = st.tuples(*[st.integers(0, len(text))] * 2).map(sorted)
    spans = data.draw(st.lists(edges, max_size=5))
    claims = [ClaimResult(text="x", span=one, verdict="unverified") for one in spans]
    page, bare = (lxml.html.fromstring(render_html(report_on(text, given))) for given in (claims, []))
    assert len(page.find_class("finding")) == len(claims)
    assert {link[1:] for link in page.xpath("//a/@href")} <= set(page.xpath("//@id"))

    def shown(tree):
        return "".join(tree.xpath("//article/*[not(self::h2)]//text()")).count("w")

    assert shown(page) == shown(bare)
    inside = {at for start, end in spans for at in range(start, end) if text[at] == "w"}
    assert "```" in text or "".join(marked(page)).count("w") == len(inside)
