"""A source may give another figure, date or name, and yet be true beside the claim."""

from collections.abc import Awaitable, Callable

from corrobora.logic.exclusion import as_later, as_the_first, as_the_total
from corrobora.logic.figures import Conflict, find_periods, find_quantities
from corrobora.logic.grammar.clauses import parse
from corrobora.logic.predicates import Signal, Signals, log_odds

Infer = Callable[[str, str], Awaitable[Signals]]

_PLAIN = log_odds(0.95)
_NO_SIGN = log_odds(0.01)


async def part_or_repeat(conflict: Conflict, text: str, infer: Infer) -> str | None:
    """The claim's own wording is tried too, since it may be of the same part or the same repeat."""
    restated = conflict.restated
    if _is_a_smaller_amount(conflict):
        total = as_the_total(restated)
        if (
            (await infer(text, total))[Signal.ENTAILMENT]
            < 0
            < (await infer(restated, total))[Signal.ENTAILMENT]
        ):
            return f"The source's {conflict.found} may be only a part of the whole."
    elif _is_a_later_date(conflict):
        first, side = as_the_first(restated), Signal.CONTRADICTION
        if (await infer(text, first))[side] > _PLAIN > (await infer(restated, first))[side]:
            return f"The source's {conflict.found} is not the first time that this happened."
    return None


async def one_after_another(claim: str, text: str, infer: Infer) -> str | None:
    """A player has played for several clubs, but was born in one town."""
    clause = parse(claim)
    if clause and clause.is_past and (await infer(text, as_later(claim)))[Signal.CONTRADICTION] < _NO_SIGN:
        return "The source gives another name, but both may have been true in turn."
    return None


def _is_a_smaller_amount(conflict: Conflict) -> bool:
    pairs = zip(find_quantities(conflict.claimed), find_quantities(conflict.found), strict=False)
    return any(
        found.value < claimed.value and found.units[0].dimension.split()[0] in ("count", "money")
        for claimed, found in pairs
    )


def _is_a_later_date(conflict: Conflict) -> bool:
    pairs = zip(find_periods(conflict.claimed), find_periods(conflict.found), strict=False)
    return any(claimed.days and found.days and found.days[0] > claimed.days[1] for claimed, found in pairs)
