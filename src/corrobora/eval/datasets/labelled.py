"""Claims in the `verify --batch` format with a label: our traps, and a newsroom's own rulings."""

from dataclasses import replace
from pathlib import Path

from corrobora.errors import InputError
from corrobora.eval.datasets.rows import Data
from corrobora.eval.tasks import Case, Task
from corrobora.results import Verdict
from corrobora.tools.readers import Row, claim_in, read_rows

_CASES = Path(__file__).parent.parent / "cases"


def invented(name: str, data: Data) -> Task:
    path = data.publisher_file or _CASES / f"{name}_{data.split}.jsonl"
    return Task("invented, model-labelled cases", read_labelled(path))


def read_labelled(path: Path) -> list[Case]:
    """Each row has `claim`, and the right verdict as `label` or several of them as `accept`."""
    cases = []
    for row in read_rows(path, required="claim"):
        try:
            cases.append(_case(row))
        except (InputError, ValueError) as error:
            raise InputError(f"{path}, row {row.number}: {error}") from error
    return cases


def _case(row: Row) -> Case:
    # Empty evidence means that none is given, so the claim is searched for.
    fields = {name: value for name, value in row.fields.items() if value or name != "evidence"}
    request = claim_in(replace(row, fields=fields))
    labels = fields.get("accept") or [fields.get("label")]
    names = [str(label).strip().lower() for label in (labels if isinstance(labels, list) else [labels])]
    if not set(names) <= set(Verdict):
        raise InputError(f"`label` must be one of {', '.join(Verdict)}.")
    return Case(
        str(fields.get("id", row.number)),
        request.claim,
        frozenset(map(Verdict, names)),
        tuple(request.evidence) if request.evidence else None,
        request.date,
        str(fields["kind"]) if "kind" in fields else None,
    )
