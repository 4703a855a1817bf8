"""Measure the arithmetic tool on FacTool's maths set, and its false alarms on news pages."""

import time
from pathlib import Path

from corrobora.agents.toolbox.arithmetic import check_alone
from corrobora.errors import CheckError
from corrobora.eval.datasets.rows import Data, Row
from corrobora.eval.metrics import rate
from corrobora.eval.tasks import Split
from corrobora.logic.arithmetic.reading import read_sums
from corrobora.results import Verdict
from corrobora.settings import Settings
from corrobora.tools.readers import read_article


def measure_arithmetic(
    data: Path, size: int, settings: Settings, split: Split = "report"
) -> dict[str, object]:
    """No model takes part, so the settings change nothing."""
    answers = Data(data, split).rows("factool/math_{}.jsonl")[:size]
    # Calculations with unknowns are labelled "null", and FacTool's own figures leave them out.
    annotated = [
        (_equation(one), not one["label"])
        for row in answers
        for one in row["claims"]
        if one["label"] != "null"
    ]
    whole = [(row["response"], any(one["label"] is False for one in row["claims"])) for row in answers]
    return {"calculations": _score(annotated), "answers": _score(whole), "news": _false_alarms(data)}


def false_class_f1(outcomes: list[tuple[bool, bool]]) -> float | None:
    """Each outcome is whether a case was flagged, and whether it is labelled false."""
    marked = sum(flagged + is_false for flagged, is_false in outcomes)
    return round(2 * outcomes.count((True, True)) / marked, 4) if marked else None


def _equation(annotation: Row) -> str:
    return "{math_calculation} = {calculated_answer}".format_map(annotation["claim"])


def _score(cases: list[tuple[str, bool]]) -> dict[str, object]:
    workings = [_refutation(text) for text, _ in cases]
    outcomes = [
        (working is not None, is_false) for working, (_, is_false) in zip(workings, cases, strict=True)
    ]
    return {
        "flagged exactly when labelled false": rate(sum(a == b for a, b in outcomes), len(outcomes)),
        "F1 of the false class": false_class_f1(outcomes),
        "disagreements": [
            {"text": text, "labelled": not is_false, "working": working}
            for working, (text, is_false) in zip(workings, cases, strict=True)
            if (working is not None) != is_false
        ],
    }


def _refutation(text: str) -> str | None:
    try:
        decision = check_alone(text)
    except CheckError:
        return None
    return decision.reason if decision and decision.verdict is Verdict.REFUTED else None


def _false_alarms(data: Path) -> dict[str, object]:
    texts = [read_article(path).text for path in sorted((data / "files" / "news").glob("*.html"))]
    started = time.process_time()
    found = [read_sums(text) for text in texts]
    seconds = time.process_time() - started
    alarms = [
        [
            *(one.sum.working for one in sums.stated if not one.sum.holds),
            *(one.second.plain for one in sums.repeats),
        ]
        for sums in found
    ]
    return {
        "pages with an alarm": rate(sum(map(bool, alarms)), len(texts)),
        "alarms": [alarm for page in alarms for alarm in page],
        "right sums": sum(bool(one.sum.holds) for sums in found for one in sums.stated),
        "CPU seconds a page": round(seconds / len(texts), 4) if texts else None,
    }
