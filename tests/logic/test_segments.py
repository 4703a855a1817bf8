import re
import textwrap
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrobora.logic.segments import segment
from corrobora.logic.sentences import MAX_LENGTH


def slices(text):
    return [text[part.start : part.end] for part in segment(text)]


def wording(text):
    return [part.plain for part in segment(text)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Oru et al. [2019] put it at 3.5 m. in St. Brede.", "Nobody agreed."],
        ["Ms. Lee met Gov. Hale of Acme Corp. Tuesday.", "Roe v. Wade came up."],
        ["The U.N. Security Council met in the U.S.", "The vote failed."],
        ["J. A. Smith ranked No. 1 on Jan. 5.", "She said no.", "Fans left."],
        ["“It is big.", "It is ours,” she said.", "“Is it safe?” Lee asked."],
        ["Sales doubled.[1]", "Costs fell. [2]", "Rents rose.³", "Pay did not."],
        ["Mill A employs 40. https://a.example/x", "Mill B employs 90. ([source](https://b.example))"],
        ["See [Why? A study. Part 2](https://a.example/a_(b)).", "**It is long.**", "Read it."],
        ["It cost $1.5 million... or more.", "2020 was worse."],
        ["the dam is big.", "the bridge is small."],
    ],
)
def test_sentences_are_exact_slices(sentences):
    assert slices(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("ﬁsh ex-\nports fell", "fish exports fell"),
        ("COVID-\n19 hit twenty-\nfive towns", "COVID-19 hit twenty-five towns"),
        ("It is 10² m² or 3½ acres, 10<sup>3</sup> in all.", "It is 10² m² or 3½ acres, 10³ in all."),
        ("It **did _not_** [sink](https://a.example).[^a]", "It did not sink."),
        ("So 5*3 = 5 * 3 in my_file, and 2 < 3.", "So 5*3 = 5 * 3 in my_file, and 2 < 3."),
        ("It <!-- check.\n\nThis --> sank in ~~2010~~ 2011 [sic].", "It sank in 2011 [sic]."),
        ("R&amp;D rose 5\\% ![chart](c.png)", "R&D rose 5%"),
        ("> The ferry carries\n> 900 cars.", "The ferry carries 900 cars."),
        ("-5 degrees is the record.", "-5 degrees is the record."),
        (">50% of it is water.", ">50% of it is water."),
    ],
)
def test_plain_wording_drops_markup_and_keeps_figures(text, plain):
    assert wording(text) == [plain]


def test_blocks_have_their_kind_number_and_heading():
    text = "---\ntitle: x\n---\n# Dams #\nOne. Two.\n\nFerries\n=======\n- [x] Three\n2. Four\n\n"
    text += "```py\nx = 1. Y\n```\n[a]: https://a.example"
    assert [(part.kind, part.plain, part.block, part.heading) for part in segment(text)] == [
        ("heading", "Dams", 0, None),
        ("sentence", "One.", 1, "Dams"),
        ("sentence", "Two.", 1, "Dams"),
        ("heading", "Ferries", 2, "Dams"),
        ("sentence", "Three", 3, "Ferries"),
        ("sentence", "Four", 4, "Ferries"),
        ("code", "x = 1. Y", 5, "Ferries"),
    ]


def test_a_headline_does_not_join_the_first_sentence():
    parts = segment("Council approves dam\nOrla's council voted on Tuesday to build it.")
    assert [part.kind for part in parts] == ["heading", "sentence"]


def test_statements_on_their_own_lines_stay_apart():
    lines = ["Paris is the capital city of France", "Rome is the capital city of Italy", "12 states use it"]
    assert [(part.kind, part.plain) for part in segment("\n".join(lines))] == [("sentence", x) for x in lines]


@pytest.mark.parametrize("width", range(40, 100, 3))
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_wrapping_changes_nothing(width, newline):
    text = (
        "The Skarn ferry company, founded by Anna Maria Lindqvist in 1921, carries 900 cars a day to North"
        " Brede Island. Its fleet numbered 300. Transport Minister Olaf Berg called it vital on Monday."
    )
    assert wording(newline.join(textwrap.wrap(text, width))) == wording(text)


def test_a_row_names_its_row_and_columns():
    text = "| Town | Residents in 2010 | Residents in 2020 |\n|:--|--:|--:|\n"
    text += "| Dorn | 30,200 | 28,500 |\n| Ely | - | 9 |"
    assert [part.plain for part in segment(text) if part.kind == "row"] == [
        "Town Dorn: Residents in 2010 is 30,200; Residents in 2020 is 28,500.",
        "Town Ely: Residents in 2020 is 9.",
    ]


def test_a_wide_row_comes_in_parts_that_each_name_it():
    names = [f"Year {year}" for year in range(1800, 2000)]
    rows = wording(f"Town | {' | '.join(names)}\n--- | ---\nDorn | {' | '.join(['1,000'] * 200)}")[1:]
    assert len(rows) > 1
    assert all(row.startswith("Town Dorn: ") for row in rows)
    assert re.findall(r"Year \d+", " ".join(rows)) == names


@pytest.mark.parametrize("unit", ["word ", "x", "Totals...[1, ", "[a](", "<a ", "a-\n", "(. ", "<!-- ", "a`"])
def test_endless_text_is_cut_into_bounded_pieces(unit):
    parts = segment(unit * 20_000)
    assert parts
    assert max(part.end - part.start for part in parts) <= MAX_LENGTH


PIECES = [
    "Word",
    "word",
    "Dr.",
    ". ",
    "? ",
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "# ",
    "- ",
    "> ",
    "|",
    "\n|-|-|\n",
    "*",
    '"',
    "😀",
    "---",
    "\\",
    "\f",
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_every_word_is_in_exactly_one_trimmed_segment(text):
    parts = segment(text)
    assert all(a.end <= b.start for a, b in pairwise(parts))
    assert all(piece and piece == piece.strip() for piece in slices(text))
    assert "".join(slices(text)).count("ord") == text.count("ord")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("aA1 .\n\r|-`~[]()<>!*_:#^\\&;\u00ad\ufeff。", max_size=60))
def test_any_text_gives_ordered_segments_with_wording(text):
    parts = segment(text)
    assert all(0 <= part.start < part.end <= len(text) and part.plain for part in parts)
    assert all(a.end <= b.start and a.block <= b.block for a, b in pairwise(parts))
