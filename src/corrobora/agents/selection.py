"""Choose the few sentences that the NLI model reads together: it is the dear step."""

from collections.abc import Callable, Sequence
from datetime import date

from corrobora.agents.passages import Passage, Retrieved
from corrobora.logic.copies import same_origin
from corrobora.logic.figures import check_figures
from corrobora.logic.mentions import Terms, mentions, terms_of

Group = tuple[Passage, ...]
"""The most relevant sentence first."""

_LEAST_RELEVANCE = -7.0
_NEAR_BEST_SENTENCE = 3.5
_NEAR_BEST_SOURCE = 3.0
_LEAST_FOR_ANOTHER_SOURCE = 0.0
_PLAINLY_RELEVANT = 6.0
_SOURCES = 3
_SENTENCES = 3
_SENTENCES_FOR_A_LONG_CLAIM = 6
_WORTHWHILE_SHARE = 0.1
_LOOK_BACK = 3


def by_source(
    claim: str, found: Retrieved, as_of: date, is_preferred: Callable[[Passage], bool]
) -> list[Group]:
    """A group for the best source and for each other origin that may agree or disagree with it."""
    sources: dict[str, list[Passage]] = {}
    for passage in found.passages:
        sources.setdefault(passage.key, []).append(passage)
    if not sources or found.passages[0].relevance < _LEAST_RELEVANCE:
        return []
    lead, *others = (passages[0] for passages in sources.values())
    bar = max(min(lead.relevance - _NEAR_BEST_SOURCE, _PLAINLY_RELEVANT), _LEAST_FOR_ANOTHER_SOURCE)

    def differs(passage: Passage) -> bool:
        figures = check_figures(claim, passage.text, claim_date=as_of, evidence_date=passage.document.date)
        return bool(figures.conflicts)

    others = [
        passage
        for passage in others
        if passage.relevance >= bar
        or (passage.relevance >= _LEAST_FOR_ANOTHER_SOURCE and (is_preferred(passage) or differs(passage)))
    ]
    dates = [day for passage in others if (day := passage.document.date) and day <= as_of]
    newest = max(dates, default=date.min)
    others.sort(
        key=lambda other: (not is_preferred(other), other.document.date != newest, not differs(other))
    )
    chosen = [lead]
    for passage in others:
        if len(chosen) < _SOURCES and not any(_is_reprint(passage, other) for other in chosen):
            chosen.append(passage)
    return [_within(claim, sources[passage.key], found) for passage in chosen]


def across_sources(claim: str, found: Retrieved) -> Group | None:
    """Sentences of several sources that are linked by names and cover more of the claim than the best."""
    if not found.passages or found.passages[0].relevance < _LEAST_RELEVANCE:
        return None
    asked = mentions(claim)
    # The sentence that names the subject comes first: others hang on it.
    opening = [p for p in found.passages[:_SENTENCES] if found.share(asked.subject, terms_of(p.titled)) > 0.5]
    chosen = [(opening or found.passages)[0]]
    while len(chosen) < _SENTENCES_FOR_A_LONG_CLAIM:
        bridges = [name for passage in chosen for name in passage.mentions.names if not name <= asked.terms]
        missing = asked.terms - _words(chosen)
        gains = {
            passage: (bridged, gain)
            for passage in found.passages
            if (gain := found.share(asked.terms, missing & terms_of(passage.titled))) >= _WORTHWHILE_SHARE / 2
            and ((bridged := _is_about(passage, bridges)) or _continues(passage, asked.terms, chosen))
        }
        if not gains:
            break
        chosen.append(max(gains, key=gains.__getitem__))
    return _with_antecedents(chosen) if len({passage.key for passage in chosen}) > 1 else None


def _is_about(passage: Passage, names: Sequence[Terms]) -> bool:
    words = terms_of(passage.titled)
    return any(name <= words for name in names)


def _continues(passage: Passage, claimed: Terms, chosen: Sequence[Passage]) -> bool:
    """Whether it speaks of something in the claim, or of what the chosen sentences speak of."""
    topic = terms_of((passage.document.title or "").partition("(")[0])
    subjects = [name for name in (*passage.mentions.subject_names[:1], topic) if name]
    known = claimed | _words(chosen)
    return (
        any(passage.key == other.key for other in chosen)
        or any(name <= known for name in subjects)
        or (not passage.mentions.subject_names and bool(passage.mentions.subject & claimed))
    )


def _within(claim: str, passages: Sequence[Passage], found: Retrieved) -> Group:
    wanted = mentions(claim).terms
    best = passages[0]
    chosen = [p for p in passages[:_SENTENCES] if p.relevance >= best.relevance - _NEAR_BEST_SENTENCE]
    # A word that one more sentence adds is worth less in a short claim, where it is more often chance.
    most = min(max(_SENTENCES, len(wanted) // 3), _SENTENCES_FOR_A_LONG_CLAIM)
    while len(chosen) < most:
        missing = wanted - _words(chosen)
        gains = {p: found.share(wanted, missing & p.mentions.terms) for p in passages}
        passage = max(gains, key=gains.__getitem__)
        if gains[passage] < _WORTHWHILE_SHARE:
            break
        chosen.append(passage)
    return _with_antecedents(chosen)


def antecedent(passage: Passage) -> Passage | None:
    """The earlier sentence that says who "it" or "she" is."""
    if not passage.mentions.leans_back:
        return None
    for position in reversed(range(max(passage.position - _LOOK_BACK, 0), passage.position)):
        earlier = passage.at(position)
        if earlier.segment.kind != "sentence" or earlier.segment.block < passage.segment.block - 1:
            return None
        if earlier.segment.block != passage.segment.block and passage.context:
            return None
        if earlier.mentions.names or not earlier.mentions.leans_back:
            return earlier
    return None


def _with_antecedents(passages: Sequence[Passage]) -> Group:
    return tuple(dict.fromkeys([*passages, *filter(None, [antecedent(passages[0])])]))


def _words(passages: Sequence[Passage]) -> Terms:
    return frozenset().union(*(terms_of(passage.titled) for passage in passages))


def _is_reprint(passage: Passage, other: Passage) -> bool:
    """A reprint that was changed just here, or that is the later word, is worth reading too."""
    return passage.text == other.text and same_origin(passage.document.text, other.document.text)
