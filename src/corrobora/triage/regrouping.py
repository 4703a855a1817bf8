"""Merge and split items, where a person knows better than the grouping."""

from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from corrobora.errors import UsageError
from corrobora.results import Verdict
from corrobora.triage import word_index
from corrobora.triage.items import Action
from corrobora.triage.ledger import Ledger, Row
from corrobora.triage.tables import events, occurrences, published

_TABLES = {"occurrences": occurrences, "published": published}
Members = Mapping[str, Sequence[int]]
"""Row ids, by the name of their table."""


def merge(ledger: Ledger, source: Row, target: Row) -> None:
    if source.id == target.id:
        raise UsageError(f"Those are already one item, {target.id}.")
    if source.ruling and target.ruling and source.verdict != target.verdict:
        raise UsageError(
            f"Item {source.id} is ruled {source.verdict} and item {target.id} {target.verdict}. "
            "Give them the same ruling first."
        )
    moved = _members(ledger, source.id)
    _move(ledger, moved, source.id, target.id)
    taken = {}
    if ruling := target.ruling or source.ruling:
        # The person who merges has seen these repeats, so they raise no flag.
        taken["ruling"] = ruling | {"repeats": ledger.totals(target.id)["repeats"]}
    if _is_settled(source) and not _is_settled(target):
        taken |= {"result": source.result, "searched": source.searched}
    before = {"move": {"from": source.id, "to": target.id, "members": moved}}
    before |= {name: getattr(target, name) for name in taken}
    ledger.log(target.id, Action.MERGED, f"item {source.id} into item {target.id}", before)
    ledger.recount(source.id, merged_into=target.id)
    ledger.recount(target.id, **taken)


def split(ledger: Ledger, row: Row, labels: Sequence[int | str]) -> int:
    """Labels are as `show` prints them: 2 for the second occurrence, p1 for the first fact-check."""
    members = _members(ledger, row.id)
    known = {
        f"{prefix}{number}": (name, member)
        for prefix, name in (("", "occurrences"), ("p", "published"))
        for number, member in enumerate(members[name], 1)
    }
    wanted = {str(label).strip().lower() for label in labels}
    if not wanted or wanted - known.keys():
        raise UsageError(
            f"Name what to split off by its label in `triage show {row.id}`. Its occurrences: "
            f"{len(members['occurrences'])}; its fact-checks (p1 and so on): {len(members['published'])}."
        )
    moved = {name: sorted(known[one][1] for one in wanted if known[one][0] == name) for name in _TABLES}
    staying = sa.select(occurrences.c.id, occurrences.c.text).where(occurrences.c.item == row.id)
    leaving = set(moved["occurrences"])
    texts = {one.text for one in ledger.connection.execute(staying) if one.id not in leaving}
    if row.text not in texts:
        raise UsageError(f"That occurrence gives item {row.id} its wording. Split off the others instead.")
    name = "occurrences" if moved["occurrences"] else "published"
    first = ledger.connection.execute(
        sa.select(_TABLES[name]).where(_TABLES[name].c.id == moved[name][0])
    ).one()
    new = ledger.create(first.text, first.made_on, getattr(first, "setting", ""))
    _move(ledger, moved, row.id, new)
    # A check of the words that have left says nothing of those that stay.
    dropped = {"result": None, "searched": None} if row.result and row.result["text"] not in texts else {}
    before = {"move": {"from": row.id, "to": new, "members": moved}}
    text = f"{', '.join(sorted(wanted))} off item {row.id}, as item {new}"
    ledger.log(row.id, Action.SPLIT, text, before | {name: getattr(row, name) for name in dropped})
    ledger.log(new, Action.ADDED, f"by a split from item {row.id}")
    ledger.recount(row.id, **dropped)
    ledger.recount(new)
    return new


def move_back(ledger: Ledger, event: Row) -> None:
    before = dict(event.before)
    move = before.pop("move")
    source, target = move["from"], move["to"]
    checked_since = sa.exists().where(
        events.c.item == event.item, events.c.action == Action.CHECKED, events.c.id > event.id
    )
    if ledger.connection.scalar(sa.select(checked_since)):
        before = {name: value for name, value in before.items() if name == "ruling"}
    if event.action == Action.MERGED:
        _move(ledger, move["members"], target, source)
        ledger.recount(source, merged_into=None)
        ledger.recount(target, **before)
    else:
        _move(ledger, _members(ledger, target), target, source)
        ledger.recount(target, merged_into=source)
        ledger.recount(source, **before)


def _is_settled(row: Row) -> bool:
    return bool(row.result) and row.result["verdict"] not in (None, Verdict.UNVERIFIED)


def _members(ledger: Ledger, item: int) -> dict[str, list[int]]:
    return {
        name: sorted(ledger.connection.scalars(sa.select(table.c.id).where(table.c.item == item)))
        for name, table in _TABLES.items()
    }


def _texts(ledger: Ledger, item: int) -> set[str]:
    chosen = (sa.select(table.c.text).where(table.c.item == item) for table in _TABLES.values())
    return set(ledger.connection.scalars(sa.union(*chosen)))


def _move(ledger: Ledger, members: Members, source: int, target: int) -> None:
    before = _texts(ledger, source)
    for name, table in _TABLES.items():
        if rows := [{"member": member} for member in members[name]]:
            ledger.connection.execute(
                table.update().where(table.c.id == sa.bindparam("member")).values(item=target), rows
            )
    # An item that is left empty keeps its words: they lead to the one that it was merged into.
    if left := _texts(ledger, source):
        word_index.forget(ledger, source, before - left)
        word_index.remember(ledger, source, left)
    word_index.remember(ledger, target, _texts(ledger, target))
