"""Reports to lay out."""

import datetime as dt

from corrobora.results import Article, ClaimResult, Evidence, Method, Report, Skipped, Source, Step

METHOD = Method(version="1.2", models={"nli": "judge"}, retrieval=["words"], as_of=dt.date(2024, 7, 1))
TEXT = """---
title: The Orla dam at ten
---
# The Orla dam at ten

The dam opened in **2011** and is 80 metres high. It cost [£40 million](https://example.org/cost).
What a sight it is! Its lake drowned two
villages.

## The money

> Fees rose from £20 to £30, a rise of 20%.

3. The architect was born in Tolvey.
4. Visitors come from all over.

| Year | Visitors |
| --- | --- |
| 2022 | 41,000 |
| 2023 | 52,000 |

<!-- an editor's remark -->
"""


def span(words, text=TEXT):
    return text.index(words), text.index(words) + len(words)


def report_on(text, claims=(), skipped=(), title=None, **more):
    article = Article(text=text, title=title, path="draft.md")
    return Report(article=article, claims=claims, skipped=skipped, method=METHOD, **more)


def quote(words, stance, **more):
    source = Source(title="Fact sheet", url="https://example.org/a?x=1&copy;", date=dt.date(2024, 3, 1))
    return Evidence(**{"quote": words, "stance": stance, "source": source, "span": (0, len(words))} | more)


def varied_report():
    """Every outcome, every kind of block, and two claims in one sentence."""
    both = span("The dam opened in **2011** and is 80 metres high.")
    opening = quote(
        "The dam opened in 2014.",
        "refutes",
        page=4,
        before="Work began in 2009.",
        after="The lake filled by spring.",
        note="Also in two reprints.",
    )
    working = Evidence(quote="(30 - 20) / 20\n  = 50%", stance="refutes", source=Source(title="Arithmetic"))
    claims = [
        ClaimResult(
            text="The dam is 80 metres high.",
            span=both,
            verdict="supported",
            confidence=0.97,
            reason="A source says so.",
            evidence=[quote("It is 80 metres high.", "supports")],
        ),
        ClaimResult(
            text="The dam opened in 2011.",
            span=both,
            verdict="refuted",
            confidence=0.93,
            reason="The source gives 2014, not 2011.",
            rule="a date differs",
            evidence=[opening],
            queries=["Orla dam opening"],
            notes=["One page was dead."],
        ),
        ClaimResult(
            text="The dam cost £40 million.",
            span=span("It cost [£40 million](https://example.org/cost)."),
            verdict="disputed",
            reason="Two sources disagree.",
            evidence=[quote("It cost £40 million.", "supports"), quote("It cost £55 million.", "refutes")],
        ),
        ClaimResult(
            text="Its lake drowned two villages.",
            span=span("Its lake drowned two\nvillages."),
            error="Search was blocked.",
        ),
        ClaimResult(
            text="Fees rose from £20 to £30, a rise of 20%.",
            span=span("Fees rose from £20 to £30, a rise of 20%."),
            verdict="refuted",
            evidence=[working],
        ),
        ClaimResult(
            text="The architect was born in Tolvey.",
            span=span("The architect was born in Tolvey."),
            verdict="unverified",
            reason="Nothing says where she was born.",
            program='who = Question("Who designed the dam?")',
            steps=[
                Step(
                    name="who",
                    kind="question",
                    text="Who designed the dam?",
                    answer="Ada Oru",
                    evidence=[quote("Ada Oru drew the plans.", "neutral")],
                ),
                Step(name="born", kind="verify", text="Ada Oru was born in Tolvey.", verdict="unverified"),
            ],
        ),
        ClaimResult(text="2023 had 52,000 visitors.", span=span("| 2023 | 52,000 |"), verdict="supported"),
    ]
    skipped = [
        Skipped(span=span("What a sight it is!"), reason="opinion"),
        Skipped(span=span("Visitors come from all over."), reason="over budget"),
    ]
    return report_on(TEXT, claims, skipped, "The Orla dam at ten", notes=["scan.pdf has no text layer."])


def filled_with(text, url):
    """The same text wherever a report holds any."""
    source = Source(title=text, url=url, path=text)
    quoted = quote(text, "supports", source=source, note=text, before=text, after=text)
    claim = ClaimResult(
        **dict.fromkeys(["text", "reason", "rule", "error", "program"], text),
        span=(0, len(text)),
        evidence=[quoted, quoted.model_copy(update={"span": None})],
        steps=[Step(name=text, kind="question", text=text, answer=text)],
        queries=[text],
        notes=[text],
    )
    article = Article(text=f"{text}\n\n```\n{text}\n```", title=text, url=url)
    skipped = [Skipped(span=(len(text), len(article.text)), reason="opinion")]
    return Report(article=article, claims=[claim], skipped=skipped, notes=[text], method=METHOD)


def long_report(size):
    sentences = [f"Mill number {number} employs {number + 3} people." for number in range(size)]
    text = "".join(one + ("\n\n" if number % 4 == 3 else " ") for number, one in enumerate(sentences))
    verdicts = ["supported", "unverified", "refuted"]
    claims, start = [], 0
    for number, one in enumerate(sentences):
        start = text.index(one, start)
        evidence = [quote(one, "supports", before=one, after=one)] * 3
        claims.append(
            ClaimResult(
                text=one, span=(start, start + len(one)), verdict=verdicts[number % 3], evidence=evidence
            )
        )
    return report_on(text, claims)
