"""Which of the evidence's figures is about the same thing as a claimed one."""

from corrobora.logic.figures.agreement import Agreement, compare_periods
from corrobora.logic.figures.quantities import Quantity
from corrobora.logic.figures.reading import Figure, Mention
from corrobora.logic.figures.words import is_plural, stem


def likeness(claimed: Mention[Figure], found: Mention[Figure]) -> float:
    """Higher for the same counted noun, the same period and shared words nearby."""
    score = _share(claimed.clause_words, found.clause_words) * 2
    score += _share(claimed.sentence_words, found.sentence_words)
    return score + 2 * same_noun(claimed, found) + 2 * same_time(claimed, found)


def same_noun(claimed: Mention[Figure], found: Mention[Figure]) -> int:
    """1 if both count the same thing, -1 if they name different things, 0 if one names none."""
    if not (isinstance(claimed.figure, Quantity) and isinstance(found.figure, Quantity)):
        return 0
    ours, theirs = claimed.figure.counted, found.figure.counted
    if set(map(stem, ours)) & set(map(stem, theirs)):
        return 1
    return -1 if ours and theirs and is_plural(ours[-1]) and is_plural(theirs[-1]) else 0


def same_time(claimed: Mention[Figure], found: Mention[Figure]) -> int:
    """1 if both are given for the same time, -1 for different times, 0 if that is not known."""
    if not (claimed.period and found.period):
        return 0
    return {Agreement.AGREES: 1, Agreement.CONFLICTS: -1}.get(
        compare_periods(claimed.period, found.period), 0
    )


def displaces(claimed: Mention[Figure], rival: Mention[Figure], match: Mention[Figure]) -> bool:
    """Whether the claim clearly speaks of `rival`, and `match` is another thing with its figure."""
    if _is_said_of_another(claimed, rival, match):
        return True
    if rival.sentence_words & claimed.sentence_words >= match.sentence_words & claimed.sentence_words:
        for same in (same_time, same_noun):
            if same(claimed, match) < 0 < same(claimed, rival):
                return True
            if same(claimed, rival) < same(claimed, match) == 1:
                return False
    if rival.sentence == match.sentence:
        ours, theirs, matching = claimed.clause_words, rival.clause_words, match.clause_words
    else:
        ours, theirs, matching = claimed.sentence_words, rival.sentence_words, match.sentence_words
    covers_claim = len(ours & theirs) >= 2 and _share(ours, theirs) >= 0.75
    return covers_claim and ours & theirs > ours & matching and bool(matching - ours)


def _is_said_of_another(claimed: Mention[Figure], rival: Mention[Figure], match: Mention[Figure]) -> bool:
    """Parallel clauses with different subjects: "Roth scored 12 goals, while Lind scored 7"."""
    return (
        claimed.subject == rival.subject != ""
        and match.subject not in {"", *claimed.sentence_words}
        and claimed.subject not in match.clause_words
        and rival.sentence == match.sentence
        and bool(claimed.clause_words & rival.clause_words & match.clause_words)
        and min(same_noun(claimed, rival), same_time(claimed, rival)) >= 0
    )


def _share(ours: frozenset[str], theirs: frozenset[str]) -> float:
    return len(ours & theirs) / len(ours) if ours else 0.0
