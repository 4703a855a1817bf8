"""Tasks in which each claim comes with its own evidence."""

import datetime as dt
import re
from collections.abc import Iterable

from corrobora.documents import Document
from corrobora.eval.datasets.pooled import (
    DISPUTED,
    FM2_CREDIT,
    FM2_LABELS,
    REFUTED,
    SUPPORTED,
    UNVERIFIED,
    grouped,
)
from corrobora.eval.datasets.rows import Data, Row, row_id
from corrobora.eval.tasks import Case, Task

_NOT_SUPPORTED = REFUTED | UNVERIFIED | DISPUTED
_WIKI_LINK = re.compile(r"\[\[(?:[^|\]]*\|)?([^\]]*)\]\]")


def fm2(data: Data) -> Task:
    cases = [
        Case(
            row["id"],
            row["text"],
            FM2_LABELS[row["label"]],
            _by_title((row["wikipedia_page"], sentence["text"]) for sentence in row["gold_evidence"]),
        )
        for row in data.rows("fool_me_twice/{}.jsonl")
    ]
    return Task(FM2_CREDIT, cases)


def feverous(data: Data) -> Task:
    def evidence(row: Row) -> tuple[Document, ...]:
        lines = _WIKI_LINK.sub(r"\1", row["evidence"]).splitlines()
        return _by_title(line.partition("\t")[::2] for line in lines)

    cases = [
        Case(
            row_id(row),
            row["claim"],
            SUPPORTED if row["label"] == "supports" else _NOT_SUPPORTED,
            evidence(row),
        )
        for row in data.rows("feverous_s/{}.json")
    ]
    return Task("FEVEROUS-S, Aly et al. 2021 and Pan et al. 2023", cases)


def hover(data: Data) -> Task:
    cases = [
        Case(
            row_id(row),
            row["claim"],
            SUPPORTED if row["label"] == "SUPPORTED" else _NOT_SUPPORTED,
            _by_title(row["evidence"]),
            group=f"{row['num_hops']} hops",
        )
        for row in data.rows("hover/{}.jsonl")
    ]
    return Task("HoVer, Jiang et al. 2020", cases)


def wice(data: Data) -> Task:
    cases = [
        Case(
            row_id(row),
            row["claim"],
            SUPPORTED if row["label"] == "supported" else _NOT_SUPPORTED,
            (Document(text="\n\n".join(row["evidence"])),),
            group=row["label"],
        )
        for row in data.rows("wice/{}.jsonl")
    ]
    return Task("WiCE, Kamoi et al. 2023", cases)


def climate_fever(data: Data) -> Task:
    labels = {"SUPPORTS": SUPPORTED, "REFUTES": REFUTED, "DISPUTED": DISPUTED, "NOT_ENOUGH_INFO": UNVERIFIED}
    cases = [
        Case(
            row_id(row),
            row["claim"],
            labels[row["claim_label"]],
            _by_title((item["article"], item["evidence"]) for item in row["evidences"]),
        )
        for row in data.rows("climate_fever/{}.jsonl")
    ]
    return Task("Climate-FEVER, Diggelmann et al. 2020", cases)


def healthver(data: Data) -> Task:
    labels = {"Supports": SUPPORTED, "Refutes": REFUTED, "Neutral": UNVERIFIED}
    cases = [
        Case(row_id(row), row["claim"], labels[row["label"]], (Document(text=row["evidence"]),))
        for row in data.rows("healthver/{}.csv")
    ]
    return Task("HealthVer, Sarrouti et al. 2021", cases)


def averitec(data: Data) -> Task:
    labels = {"Supported": SUPPORTED, "Refuted": REFUTED, "Not Enough Evidence": UNVERIFIED}

    def evidence(row: Row) -> tuple[Document, ...]:
        answers = grouped(
            (answer["source_url"], f"{item['question'].rstrip('? ')}? {answer['answer']}")
            for item in row["questions"]
            for answer in item["answers"]
            if answer["answer_type"] != "Unanswerable"
        )
        return tuple(Document(url=url or None, text="\n\n".join(texts)) for url, texts in answers.items())

    cases = [
        Case(
            row_id(row),
            row["claim"],
            labels.get(row["label"], DISPUTED),
            evidence(row),
            dt.datetime.strptime(row["claim_date"], "%d-%m-%Y").date() if row["claim_date"] else None,
        )
        for row in data.rows("averitec/{}.json")
    ]
    return Task("AVeriTeC, Schlichtkrull et al. 2023", cases)


def sufficient_facts(data: Data) -> Task:
    labels = {"SUPPORTS": SUPPORTED, "REFUTES": REFUTED}
    cases = [
        Case(
            row_id(row),
            row["claim"],
            UNVERIFIED if row["label_after"] == "NOT ENOUGH" else labels[row["label_before"]],
            _by_title(row["evidence"]),
            group="not enough" if row["label_after"] == "NOT ENOUGH" else "enough",
        )
        for part in ("fever", "vitaminc")
        for row in data.rows(f"sufficient_facts/{part}_{{}}.jsonl")
    ]
    return Task("SufficientFacts, Atanasova et al. 2022", cases)


def _by_title(sentences: Iterable[tuple[str, str]]) -> tuple[Document, ...]:
    return tuple(Document(title=title, text="\n".join(texts)) for title, texts in grouped(sentences).items())
