import pytest
from support.browser import chromium, visit
from support.reports import filled_with, long_report, varied_report

from corrobora.reports.html import HtmlFormat, render_html
from corrobora.tools.readers import read_bytes

PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
WORST_CONTRAST = """() => {
  const canvas = document.createElement("canvas").getContext("2d", {willReadFrequently: true});
  const light = (colours) => {
    for (const colour of colours) { canvas.fillStyle = colour; canvas.fillRect(0, 0, 1, 1); }
    const pixel = [...canvas.getImageData(0, 0, 1, 1).data];
    const [r, g, b] = pixel.map((c) => ((c / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const grounds = (one) => one ? [...grounds(one.parentElement), getComputedStyle(one).backgroundColor] : [];
  const worded = [...document.querySelectorAll("body *")].filter((one) => one.firstChild?.data?.trim());
  return Math.min(...worded.map((one) => {
    const ratio = light(grounds(one)) / light([getComputedStyle(one).color]);
    return Math.max(ratio, 1 / ratio);
  }));
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def show(browser, tmp_path):
    def show(page=None, **options):
        (path := tmp_path / "report.html").write_text(page or render_html(varied_report()))
        return visit(browser, path, **options)

    return show


def chosen(page):
    return page.locator(".panel:visible .claim").all_inner_texts()


def test_the_keyboard_reaches_the_evidence_and_comes_back(show):
    with show() as page:
        page.locator(".tile").last.focus()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        assert chosen(page) == ["The dam opened in 2011.", "The dam is 80 metres high."]
        assert page.locator(".panel mark").first.is_visible()
        page.keyboard.press("ArrowRight")
        assert chosen(page) == ["The dam cost £40 million."]
        page.keyboard.press("Tab")
        for _ in range(2):
            page.keyboard.press("Enter")
        assert chosen(page) == ["2023 had 52,000 visitors."]
        page.keyboard.press("Escape")
        assert chosen(page) == []
        assert page.locator(":focus").inner_text() == "2023"


def test_on_a_phone_the_sentence_stays_in_sight_above_its_evidence(show):
    with show(**PHONE) as page:
        mark = page.locator(".mark.unverified")
        mark.tap()
        assert chosen(page) == ["The architect was born in Tolvey."]
        sentence, sheet = mark.bounding_box(), page.locator(".panel").bounding_box()
        assert 0 <= sentence["y"] < sentence["y"] + sentence["height"] <= sheet["y"]
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_hostile_and_unbroken_text_neither_runs_nor_widens_the_page(show):
    text = f"</script><script>alert(1)</script><img src=https://example.org/x onerror=alert(1)> {'w' * 300}"
    with show(render_html(filled_with(text, "javascript:alert(1)")), **PHONE) as page:
        page.locator(".mark").first.dispatch_event("click")
        assert chosen(page) == [text]
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_page_forbids_itself_any_request(show):
    with pytest.raises(AssertionError, match="Content Security Policy"), show() as page:
        page.evaluate("new Promise((done) => Object.assign(new Image(), {onerror: done, src: 'x.png'}))")


def test_without_scripts_everything_is_shown_and_linked(show):
    with show(java_script_enabled=False) as page:
        assert page.locator(".finding .body:visible").count() == 7
        page.locator(".mark.disputed").click()
        assert "It cost £55 million." in page.locator(":target").inner_text()
        assert page.locator("button:visible").count() == 0


def test_print_has_the_folded_findings_too(show):
    with show() as page:
        assert page.locator(".finding[open]").count() == 1
        page.locator(".mark").first.click()
        printed = " ".join(read_bytes(page.pdf(), name="report.pdf").text.split())
        assert page.locator(".findings .finding[open]").count() == 1
    assert printed.count("The dam opened in 2014.") == 1
    assert "Ada Oru drew the plans." in printed
    assert "Previous" not in printed


def test_no_verdict_depends_on_colour_and_both_schemes_have_contrast(show):
    with show() as page:
        underlines = page.locator(".mark").evaluate_all(
            "all => all.map(one => [one.className, getComputedStyle(one.firstChild).textDecorationStyle])"
        )
        assert len(set(dict(underlines).values())) == 5
        assert len(set(page.locator(".flag .sign").all_inner_texts())) == 5
        page.locator(".mark").first.click()
        papers = set()
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            papers.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
            assert page.evaluate(WORST_CONTRAST) >= 4.5
        assert len(papers) == 2


def test_several_articles_get_contents_and_keep_their_claims_apart(show):
    format = HtmlFormat()
    sections = [
        format.report(varied_report()),
        format.failure("a.md", "Gone"),
        format.report(long_report(500)),
    ]
    with show("".join(sections)) as page:
        assert page.locator(".contents a").all_inner_texts() == ["The Orla dam at ten", "a.md", "draft.md"]
        page.locator(".mark").first.click()
        page.locator(".mark").last.click()
        assert chosen(page) == ["Mill number 499 employs 502 people."]


def test_a_batch_of_claims_is_counted_and_can_be_filtered(show):
    format = HtmlFormat()
    with show("".join(map(format.claim, varied_report().claims))) as page:
        page.get_by_label("2 supported").uncheck()
        assert page.locator(".finding:visible").count() == 5


def test_in_a_notebook_the_report_and_its_host_leave_each_other_alone(show):
    host = "<!DOCTYPE html><style>h1 { display: none }</style><p>A cell</p>"
    with show(host + varied_report()._repr_html_()) as page:
        [frame] = page.main_frame.child_frames
        assert frame.locator("h1").is_visible()
        assert page.evaluate("getComputedStyle(document.body).maxWidth") == "none"
        assert frame.evaluate("origin") == "null"
        frame.locator(".tile.disputed").dispatch_event("click")
        frame.locator(".mark.disputed").dispatch_event("click")
        assert chosen(frame) == ["The dam cost £40 million."]
