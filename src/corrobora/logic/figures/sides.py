"""Which figure belongs to each of the two things that a claim compares."""

from collections.abc import Sequence

from corrobora.logic.figures.reading import Figure, Mention
from corrobora.logic.figures.words import content_words, stem, stems


def find_sides(
    left: str, right: str, mentions: Sequence[Mention[Figure]]
) -> tuple[Mention[Figure], Mention[Figure]] | None:
    """The figure that belongs to each side of the comparison, if the words single out one for each."""
    ours, theirs = stems(left), stems(right)

    def best(own: frozenset[str], other: frozenset[str]) -> Mention[Figure] | None:
        def score(mention: Mention[Figure]) -> tuple[int, int, int]:
            sentence, clause = (
                len(words & (own - other)) - len(words & (other - own))
                for words in (mention.sentence_words, mention.clause_words)
            )
            return sentence + clause, clause, len(mention.clause_words & (own | other))

        ranked = sorted(mentions, key=score, reverse=True)
        clear = len(ranked) > 1 and score(ranked[0]) > score(ranked[1])
        # One shared word in a long side is chance.
        named = clear and 4 * len(ranked[0].sentence_words & (own - other)) >= max(len(own - other), 1)
        return ranked[0] if named else None

    first, second = best(ours, theirs), best(theirs, ours)
    return (first, second) if first and second and first is not second else None


def subject_of(side: str, own: Mention[Figure], other: Mention[Figure]) -> str:
    """The words of one side of the claim that the evidence uses of its figure alone."""
    words = content_words(side)
    for ours, theirs in ((own.sentence_words, other.sentence_words), (own.clause_words, other.clause_words)):
        if named := [word for word in words if stem(word) in ours - theirs]:
            return " ".join(named)
    return ""
