"""NLI models call mere difference a contradiction. These wordings of a claim tell it from the real thing."""

from corrobora.logic.grammar.clauses import mid_sentence


def as_well(claim: str) -> str:
    return f"{claim.rstrip('.!? ')} as well."


def as_untrue(claim: str) -> str:
    return f"It is not true that {mid_sentence(claim)}"


def as_later(claim: str) -> str:
    return f"Later, {mid_sentence(claim)}"


def as_the_total(claim: str) -> str:
    return f"In all, {mid_sentence(claim)}"


def as_the_first(claim: str) -> str:
    return f"{claim.rstrip('.!? ')} for the first time."
