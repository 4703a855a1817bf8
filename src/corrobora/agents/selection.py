"""Choose the few sentences that the NLI model reads together: it is the dear step."""

from collections.abc import Callable, Sequence
from datetime import date

from corrobora.agents.passages import Group, Passage, Retrieved, has_several_sources, words_of
from corrobora.agents.retrieve import UNRELATED
from corrobora.logic.copies import same_origin
from corrobora.logic.figures import check_figures
from corrobora.logic.mentions import Mentions, Terms, mentions, terms_of

_NEAR_BEST_SENTENCE = 6.0
_NEAR_BEST_SOURCE = 3.0
_LEAST_FOR_ANOTHER_SOURCE = 0.0
_PLAINLY_RELEVANT = 6.0
_SOURCES = 3
_SENTENCES = 5
_FURTHER_SENTENCES = 3
LONG_SOURCE = 20
"""In sentences."""
_WORDS_FOR_EACH_TERM = 9
_WORDS = 90
_SENTENCES_OF_ANOTHER_SOURCE = 2
_SENTENCES_FOR_A_LONG_CLAIM = 6
_WORTHWHILE_SHARE = 0.1
_WORTH_JOINING = 0.1
_SHARE_OF_ANOTHER_SOURCE = 0.7


def by_source(
    claim: str, found: Retrieved, as_of: date, is_preferred: Callable[[Passage], bool]
) -> list[Group]:
    """A group for the best source and for each other origin that may agree or disagree with it."""
    sources: dict[str, list[Passage]] = {}
    for passage in found.passages:
        sources.setdefault(passage.key, []).append(passage)
    if not sources or found.passages[0].relevance < UNRELATED:
        return []
    lead, *others = (passages[0] for passages in sources.values())
    bar = max(min(lead.relevance - _NEAR_BEST_SOURCE, _PLAINLY_RELEVANT), _LEAST_FOR_ANOTHER_SOURCE)

    def covered(passage: Passage) -> int:
        return len(terms_of(claim) & terms_of(passage.titled))

    def differs(passage: Passage) -> bool:
        figures = check_figures(claim, passage.text, claim_date=as_of, evidence_date=passage.document.date)
        return bool(figures.conflicts)

    others = [
        passage
        for passage in others
        if (passage.relevance >= bar and covered(passage) >= _SHARE_OF_ANOTHER_SOURCE * covered(lead))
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
    return [
        _within(
            claim,
            sources[passage.key],
            found,
            _SENTENCES if passage is lead else _SENTENCES_OF_ANOTHER_SOURCE,
        )
        for passage in chosen
    ]


def next_best(claim: str, found: Retrieved, read: Sequence[Group]) -> Group:
    """Unread sentences of the best source. In a short one, the first reading had all that matters."""
    if not found.passages or len((lead := found.passages[0]).source.segments) < LONG_SOURCE:
        return ()
    is_named = terms_of(lead.without_title(claim)) != terms_of(claim)
    if lead.relevance <= (UNRELATED if is_named else 0):
        return ()
    unread = [one for one in found.passages if one.key == lead.key and not any(one in old for old in read)]
    return tuple(unread[:_FURTHER_SENTENCES])


def across_sources(claim: str, found: Retrieved, read: Sequence[Group]) -> Group | None:
    """Sentences of several sources that are linked by names and cover more of the claim than any read."""
    if not found.passages or found.passages[0].relevance < UNRELATED:
        return None
    asked = mentions(claim)
    # The sentence that names the subject comes first: others hang on it.
    opening = [p for p in found.passages[:3] if found.share(asked.subject, terms_of(p.titled)) > 0.5]
    chosen = [(opening or found.passages)[0]]
    while len(chosen) < _SENTENCES_FOR_A_LONG_CLAIM:
        bridges = [name for passage in chosen for name in passage.mentions.names if not name <= asked.terms]
        missing = asked.terms - words_of(chosen)
        gains = {
            passage: (bridged, gain)
            for passage in found.passages
            if (gain := found.share(asked.terms, missing & terms_of(passage.titled))) >= _WORTHWHILE_SHARE / 2
            and not _is_about_another(passage, asked, chosen)
            and ((bridged := _is_about(passage, bridges)) or _continues(passage, asked, chosen))
        }
        if not gains:
            break
        chosen.append(max(gains, key=gains.__getitem__))
    alone = max((found.share(asked.terms, words_of(group)) for group in read), default=0.0)
    is_worthwhile = found.share(asked.terms, words_of(chosen)) >= alone + _WORTH_JOINING or (
        asked.describes_subject and not any(set(chosen) <= set(group) for group in read)
    )
    return _with_antecedent(chosen) if is_worthwhile and has_several_sources(chosen) else None


def _is_about(passage: Passage, names: Sequence[Terms]) -> bool:
    words = terms_of(passage.titled)
    return any(name <= words for name in names)


def _is_about_another(passage: Passage, asked: Mentions, chosen: Sequence[Passage]) -> bool:
    """Put after other sources, a "she" or a stranger's name would be taken for their subject."""
    if passage.context or any(passage.key == other.key for other in chosen):
        return False
    said = passage.mentions
    known = asked.terms | words_of(chosen)
    is_stranger = said.subject_names and not any(name & known for name in said.names)
    return said.has_unnamed_subject or bool(is_stranger)


def _continues(passage: Passage, asked: Mentions, chosen: Sequence[Passage]) -> bool:
    """Whether it speaks of something in the claim, or of what the chosen sentences speak of."""
    topic = terms_of((passage.document.title or "").partition("(")[0])
    subjects = [name for name in (*passage.mentions.subject_names[:1], topic) if name]
    known = asked.terms | words_of(chosen)
    return (
        any(passage.key == other.key for other in chosen)
        or _is_about(passage, asked.subject_names)
        or any(name <= known for name in subjects)
        or (not passage.mentions.subject_names and bool(passage.mentions.subject & asked.terms))
    )


def _within(claim: str, passages: Sequence[Passage], found: Retrieved, most: int) -> Group:
    """The most relevant sentences, and then those that have words of the claim that are still missing."""
    wanted = terms_of(claim)
    chosen = [passages[0]]
    for passage in passages[1:most]:
        has_room = _length([*chosen, passage]) <= _WORDS or len(chosen) == 1
        if has_room and passage.relevance >= chosen[0].relevance - _NEAR_BEST_SENTENCE:
            chosen.append(passage)
    while len(chosen) < _SENTENCES_FOR_A_LONG_CLAIM and _length(chosen) < _WORDS_FOR_EACH_TERM * len(wanted):
        missing = wanted - words_of(chosen)
        gains = {passage: found.share(wanted, missing & terms_of(passage.text)) for passage in passages}
        passage = max(gains, key=gains.__getitem__)
        if gains[passage] < _WORTHWHILE_SHARE:
            break
        chosen.append(passage)
    return _with_antecedent(chosen)


def _with_antecedent(passages: Sequence[Passage]) -> Group:
    return tuple(dict.fromkeys([*passages, *filter(None, [passages[0].antecedent])]))


def _length(passages: Sequence[Passage]) -> int:
    return sum(len(passage.text.split()) for passage in passages)


def _is_reprint(passage: Passage, other: Passage) -> bool:
    """A reprint that was changed just here, or that is the later word, is worth reading too."""
    is_later = (passage.document.date or date.min) > (other.document.date or date.max)
    return (
        passage.text == other.text
        and not is_later
        and same_origin(passage.document.text, other.document.text)
    )
