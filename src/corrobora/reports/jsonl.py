"""One JSON object a line."""

import json

from corrobora.results import ClaimResult, Report


class JsonFormat:
    def report(self, report: Report) -> str:
        return _line(report.model_dump(mode="json"))

    def claim(self, result: ClaimResult, row_id: object = None) -> str:
        return _line(({} if row_id is None else {"id": row_id}) | result.model_dump(mode="json"))

    def failure(self, name: str, error: str) -> str:
        version = Report.model_fields["schema_version"].default
        empty: dict[str, object] = {"article": None, "claims": [], "skipped": []}
        return _line({"schema_version": version, "input": name, "error": error, **empty})


def _line(fields: dict[str, object]) -> str:
    # ASCII escapes keep each quote exact in any terminal's encoding, and keep controls out of it.
    # A spreadsheet's id may be a date, which JSON has no type for.
    return json.dumps(fields, default=str) + "\n"
