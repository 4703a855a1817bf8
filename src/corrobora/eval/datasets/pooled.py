"""Tasks in which the evidence must be found in a pool of documents."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator

from corrobora.documents import Document
from corrobora.eval.datasets.rows import Data, Row, read_file, row_id
from corrobora.eval.tasks import SEED, Case, LabelledArticle, Task
from corrobora.results import Verdict

SUPPORTED, REFUTED, DISPUTED, UNVERIFIED = (frozenset([verdict]) for verdict in Verdict)
FM2_CREDIT = "Fool Me Twice, Eisenschlos et al. 2021"
FM2_LABELS = {"SUPPORTS": SUPPORTED, "REFUTES": REFUTED}
_FACTCHECK_CREDIT = "Factcheck-Bench, Wang et al. 2023"


def fm2_open(data: Data) -> Task:
    rows, pool = _fm2_pool(data)
    kept = {document.title for document in pool}
    cases = [
        Case(row["id"], row["text"], FM2_LABELS[row["label"]])
        for row in rows
        if row["wikipedia_page"] in kept
    ]
    return Task(f"{FM2_CREDIT}; the pool is far smaller than Wikipedia", cases, pool=pool)


def fm2_absent(data: Data) -> Task:
    rows, pool = _fm2_pool(data)
    kept = {document.title for document in pool}
    cases = [Case(row["id"], row["text"], UNVERIFIED) for row in rows if row["wikipedia_page"] not in kept]
    return Task(f"{FM2_CREDIT}; the pool is far smaller than Wikipedia", cases, pool=pool)


def fm2_silent(data: Data) -> Task:
    """True claims against their own pages without the gold sentences: only a flag is wrong."""
    rows = [row for row in data.rows("fool_me_twice/{}.jsonl") if row["label"] == "SUPPORTS"]
    gold = {sentence["text"].strip() for row in rows for sentence in row["gold_evidence"]}
    pool = [
        page.model_copy(
            update={"text": "\n".join(line for line in page.text.split("\n") if line not in gold)}
        )
        for page in _fm2_pool(data)[1]
    ]
    kept = {document.title for document in pool}
    cases = [
        Case(row["id"], row["text"], SUPPORTED | UNVERIFIED) for row in rows if row["wikipedia_page"] in kept
    ]
    return Task(FM2_CREDIT, cases, pool=pool)


def _fm2_pool(data: Data) -> tuple[list[Row], list[Document]]:
    rows = data.rows("fool_me_twice/{}.jsonl")
    pages = grouped(
        (row["wikipedia_page"], sentence["text"])
        for row in rows
        for sentence in row["gold_evidence"] + row["retrieved_evidence"]
    )
    shuffler = random.Random(SEED)
    left_out = set(shuffler.sample(sorted(pages), len(pages) // 5))
    # Shuffled, so that a gold sentence is not told by its place.
    return rows, [
        Document(title=title, text="\n".join(shuffler.sample(sorted(sentences), len(sentences))))
        for title, sentences in sorted(pages.items())
        if title not in left_out
    ]


def scifact_open(data: Data) -> Task:
    labels = {"SUPPORT": SUPPORTED, "CONTRADICT": REFUTED}
    cases = []
    for row in data.rows("scifact/{}.jsonl"):
        found = [labels[item["label"]] for items in row["evidence"].values() for item in items]
        cases.append(Case(row_id(row), row["claim"], found[0] if found else UNVERIFIED))
    pool = [
        Document(title=paper["title"], text=" ".join(map(str.strip, paper["abstract"])))
        for paper in read_file(data.path("scifact/corpus.jsonl"))
    ]
    return Task("SciFact, Wadden et al. 2020", cases, pool=pool)


def articles(data: Data) -> Task:
    rows = data.rows("factcheck_bench/{}.jsonl")
    labelled = []
    for row in rows:
        text = row["response"]
        sentences = tuple(
            ((start, start + len(wording)), sentence["sentence_factuality_label"])
            for sentence in row["sentences"].values()
            if isinstance(sentence["sentence_factuality_label"], bool)
            and (start := text.find(wording := sentence["text"].strip())) >= 0
        )
        labelled.append(LabelledArticle(row_id(row), text, sentences))
    return Task(_FACTCHECK_CREDIT, articles=labelled, pool=_web_passages(rows))


def factcheck_claims(data: Data) -> Task:
    """The publishers' stand-alone claims, against the same pool as the whole articles."""
    rows = data.rows("factcheck_bench/{}.jsonl")
    cases = [
        Case(f"{row_id(row)}-{name}-{number}", claim, SUPPORTED if label else REFUTED)
        for row in rows
        for name, sentence in row["sentences"].items()
        for number, (claim, label) in enumerate(
            zip(sentence["claims"], sentence["claims_factuality_label"], strict=False)
        )
        if isinstance(label, bool)
    ]
    return Task(_FACTCHECK_CREDIT, cases, pool=_web_passages(rows))


def _web_passages(rows: Iterable[Row]) -> list[Document]:
    def found() -> Iterator[tuple[str, str]]:
        for row in rows:
            for sentence in row["sentences"].values():
                for urls, texts in zip(
                    sentence["auto_evidence_url"], sentence["auto_evidence"], strict=False
                ):
                    yield from zip(urls, texts, strict=False)

    return [Document(url=url, text="\n\n".join(texts)) for url, texts in grouped(found()).items()]


def grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, dict[str, None]] = defaultdict(dict)
    for key, text in pairs:
        groups[key][text.strip()] = None
    return {key: list(texts) for key, texts in groups.items()}
