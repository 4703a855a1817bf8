"""Does an LLM's rewording say what the original says, no more and no less?"""

from collections.abc import Sequence

from corrobora.logic.figures import find_quantities
from corrobora.logic.mentions import Terms, mentions, terms_of
from corrobora.models import Models

_ENTAILED = 0.8
_LEAST_KEPT = 0.75
_NEW_WORDS = 1
"""For the verb that turns "Berg, the mayor," into a sentence."""


def adds_nothing(part: str, original: str, context: str = "") -> bool:
    """In its words. NLI models overlook a changed digit or name."""
    new = terms_of(part) - terms_of(f"{context} {original}")
    return len(new) <= _NEW_WORDS and not new & _hard_facts(part)


def keeps_all(parts: Sequence[str], original: str) -> bool:
    """In their words. A part that is dropped would never be checked."""
    wanted, kept = terms_of(original), terms_of(" ".join(parts))
    return _hard_facts(original) <= kept and len(wanted & kept) >= _LEAST_KEPT * len(wanted)


async def entails(pairs: Sequence[tuple[str, str]], models: Models) -> bool:
    """Whether each first text implies its second."""
    scores = await models.nli([(first, second) for first, second in pairs if first != second])
    return all(entailment >= _ENTAILED for entailment, _, _ in scores)


def _hard_facts(text: str) -> Terms:
    figures = terms_of(" ".join(text[one.start : one.end] for one in find_quantities(text)))
    digits = {term for term in terms_of(text) if any(map(str.isdigit, term))}
    return figures.union(digits, *mentions(text).names)
