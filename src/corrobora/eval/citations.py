"""References in FacTool's scientific answers (Chern et al., 2023), and false alarms on news pages."""

from pathlib import Path

from corrobora.checker import Checker
from corrobora.eval.datasets.rows import Data, Row
from corrobora.eval.metrics import rate
from corrobora.eval.tasks import Split
from corrobora.logic.references import Reference, find_citations
from corrobora.logic.references.names import folded, split_authors, surname
from corrobora.logic.references.titles import same_title
from corrobora.results import Verdict
from corrobora.settings import Settings
from corrobora.tools.readers import read_article


def measure_citations(
    data: Path, size: int, settings: Settings, split: Split = "report"
) -> dict[str, object]:
    """Verdicts are measured only when the settings allow the web, since they ask the catalogues."""
    rows = Data(data, split).rows("factool/scientific_{}.jsonl")[:size]
    found = [find_citations(row["response"]).references for row in rows]
    held = [
        (cited, row["response"], next((one for one in references if _is(one, cited)), None))
        for row, references in zip(rows, found, strict=True)
        for cited in row["claims"]
        if cited["paper_title"].strip() and cited["paper_title"].lower() in row["response"].lower()
    ]
    pairs = [(cited, one) for cited, _, one in held if one]
    whole = [(cited, one) for cited, one in pairs if _has_same_details(one, cited)]
    pages = [read_article(path) for path in sorted((data / "files" / "news").glob("*.html"))]
    figures: dict[str, object] = {
        "credit": "Labels from FacTool (Chern et al., 2023)",
        "title parsed": rate(len(pairs), len(held)),
        "title, authors and year parsed": rate(len(whole), len(held)),
        "parsed references that are annotated": rate(
            len({id(one) for _, one in pairs}), sum(map(len, found))
        ),
        "not parsed in full": [row[0]["paper_title"] for row in held if (row[0], row[2]) not in whole],
        "references in news pages": [
            str(one) for page in pages for one in find_citations(page.text, page.links).references
        ],
    }
    return figures | (_verdicts(pairs, settings) if settings.web else {})


def _is(reference: Reference, cited: Row) -> bool:
    return same_title(reference.title or "", cited["paper_title"])


def _has_same_details(reference: Reference, cited: Row) -> bool:
    def surnames(names: tuple[str, ...]) -> list[list[str]]:
        return [folded(surname(name)) for name in names if name]

    authors = split_authors(cited["paper_author(s)"])[0]
    is_same_year = str(reference.year or "") == str(cited["paper_pub_year"])
    return is_same_year and surnames(reference.authors) == surnames(authors)


def _verdicts(pairs: list[tuple[Row, Reference]], settings: Settings) -> dict[str, object]:
    """FacTool calls a reference false unless it is found, so here too all but `supported` counts as false."""
    with Checker(settings=settings) as checker:
        results = [(cited["label"], checker.verify(f"The paper {one}.").verdict) for cited, one in pairs]
    wrong = sum(is_true != (verdict is Verdict.SUPPORTED) for is_true, verdict in results)
    caught = sum(not is_true and verdict is not Verdict.SUPPORTED for is_true, verdict in results)
    of_true = [verdict for is_true, verdict in results if is_true]
    return {
        "right": rate(len(results) - wrong, len(results)),
        "F1 of the false class": round(2 * caught / (2 * caught + wrong), 3) if caught else 0.0,
        "true called refuted": rate(of_true.count(Verdict.REFUTED), len(of_true)),
        "lookups failed": sum(verdict is None for _, verdict in results),
    }
