"""Verify a file of claims: one result for each row, in the file's order."""

import datetime as dt
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import tee
from pathlib import Path
from typing import Any

from corrobora.cli.options import CheckOptions
from corrobora.cli.places import NOWHERE, has_a_place_to_look, with_a_place_to_look
from corrobora.cli.session import Session, open_session
from corrobora.errors import InputError, UsageError
from corrobora.progress import Progress
from corrobora.requests import ClaimRequest
from corrobora.tools.readers import Row, parse_date, parse_document, read_rows


def verify_batch(path: Path, options: CheckOptions) -> None:
    settings = options.settings()
    rows = read_rows(path, required="claim")
    if not has_a_place_to_look(settings):
        # Such a batch is fine if its rows bring their own evidence.
        rows, ahead = tee(rows)
        if _none_has_evidence(ahead):
            settings = with_a_place_to_look(settings)
        del ahead  # Or it would keep every row in memory.
    with open_session(options, settings, [path]) as session:
        _verify_rows(path, rows, session, can_search=has_a_place_to_look(settings))


def _none_has_evidence(rows: Iterator[Row]) -> bool:
    """False too when no row is readable, so that the rows' own faults are what the user hears of."""
    given = (_given_evidence(row.fields) is not None for row in rows if not row.error)
    return not next(given, True) and not any(given)


def _verify_rows(path: Path, rows: Iterator[Row], session: Session, *, can_search: bool) -> None:
    # The checker reads ahead, so each row waits here, with its fault if any, until its turn to be written.
    waiting: deque[tuple[Row, InputError | None]] = deque()

    def requests() -> Iterator[ClaimRequest]:
        for row in rows:
            try:
                request = _request(row, session.date, can_search)
            except (InputError, UsageError) as error:
                waiting.append((row, InputError(f"{path}, row {row.number}: {error}")))
            else:
                waiting.append((row, None))
                yield request

    def write_bad_rows() -> None:
        while waiting and (error := waiting[0][1]):
            fields = waiting.popleft()[0].fields
            session.fail_claim(str(fields.get("claim") or ""), error, fields.get("id"))

    for done, result in enumerate(session.checker.verify_many(requests()), 1):
        write_bad_rows()
        session.write_claim(result, waiting.popleft()[0].fields.get("id"))
        session.progress(Progress("Claims checked", done, 0))
    write_bad_rows()


def _request(row: Row, default_date: dt.date | None, can_search: bool) -> ClaimRequest:
    if row.error:
        raise InputError(row.error)
    claim, evidence = row.fields.get("claim"), _given_evidence(row.fields)
    if not isinstance(claim, str):
        raise InputError('a row needs "claim", as a string')
    if evidence is None and not can_search:
        raise InputError(f'no "evidence" is given. {NOWHERE}')
    return ClaimRequest(
        claim=claim,
        date=parse_date(row.fields["date"]) if row.fields.get("date") else default_date,
        evidence=None if evidence is None else [parse_document(item) for item in evidence],
    )


def _given_evidence(fields: Mapping[str, Any]) -> list[Any] | None:
    """An empty list is given evidence too: such a claim is not searched for."""
    evidence = fields.get("evidence")
    if evidence is None:
        return None
    return evidence if isinstance(evidence, list) else [evidence]
