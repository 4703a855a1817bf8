"""Is the evidence about this claim: the same subject, property and period?"""

from collections.abc import Sequence
from datetime import date

from corrobora.agents.passages import Passage, Retrieved, has_several_sources, premise
from corrobora.agents.readings import Reading
from corrobora.logic.details import absent_names, added_qualifier, is_complex
from corrobora.logic.figures import FigureCheck, find_periods, find_quantities
from corrobora.logic.grammar.tagging import tag
from corrobora.logic.mentions import Terms, is_named, mentions, names_in, share_named, terms_of
from corrobora.logic.predicates import Signal, log_odds
from corrobora.logic.timing import Timing, timing

_OPENING_SENTENCES = 2
_SENTENCES_BEFORE = 4

_OTHER_SUBJECT = "The closest source does not name the claim's subject."
_SILENCE = log_odds(0.02)
_SILENT = "The closest passages do not settle this."
_PLAIN = log_odds(0.8)
_CERTAIN = log_odds(0.99)
_UNLINKED = "These sources share no name that shows them to speak of the same thing."
_OUT_OF_TIME = {
    Timing.BEFORE_THE_EVENT: "The source was written before the time that the claim speaks of.",
    Timing.DURING_THE_EVENT: "The source was written before that time was over.",
    Timing.OUTDATED: "The source is older than the claim, and things may have changed.",
    Timing.LATER: "The source is later than the claim, and things may have changed.",
}


def aboutness(claim: str, group: Sequence[Passage], found: Retrieved) -> dict[Signal, float]:
    asked = mentions(claim)
    words = terms_of(premise(group))
    relevance = max(passage.relevance for passage in group)
    sources = {passage.key for passage in group}
    signals = {Signal.RELEVANCE: relevance, Signal.COVERAGE: found.share(asked.terms, words)}
    rival = next((passage.relevance for passage in found.passages if passage.key not in sources), None)
    signals[Signal.LEAD] = 3.0 if rival is None else max(min(relevance - rival, 3.0), -3.0)
    if detail := asked.terms.difference(asked.subject, *asked.names):
        signals[Signal.DETAIL] = found.share(detail, words)
    if asked.subject:
        signals[Signal.SUBJECT] = found.share(asked.subject, words)
    if (named := share_named(asked.names, *_surroundings(group))) is not None:
        signals[Signal.NAMES] = named
    return signals


def is_about(claim: str, group: Sequence[Passage]) -> bool:
    """Whether the sentences name the claim's subject, or say who else has its role."""
    role = mentions(claim).role
    return _names_subject(claim, group) or bool(role and role <= terms_of(group[0].titled))


def off_the_point(claim: str, group: Sequence[Passage]) -> str | None:
    """Why the sentences can settle nothing, whatever a model would make of them."""
    if not is_about(claim, group):
        return _OTHER_SUBJECT
    return None if _hangs_together(claim, group) else _UNLINKED


def _names_subject(claim: str, group: Sequence[Passage]) -> bool:
    """The first name in the subject says who is meant; without it the source is about somebody else."""
    return all(is_named(name, *_surroundings(group)) for name in mentions(claim).subject_names[:1])


def barriers(
    claim: str, as_of: date, reading: Reading, figures: FigureCheck
) -> tuple[str | None, str | None]:
    """Why a reading cannot support the claim, and why it cannot refute it. No rule overrides this."""
    group = reading.passages
    if reason := off_the_point(claim, group):
        return reason, reason
    entailment, contradiction = reading.signals[Signal.ENTAILMENT], reading.signals[Signal.CONTRADICTION]
    no_support = None if entailment > max(contradiction, _SILENCE) else _SILENT
    # Among sentences from several sources the model finds a weak implication far too often.
    if has_several_sources(group) and entailment < _PLAIN:
        no_support = _SILENT
    speaks_against = reading.conflict or reading.debunks or contradiction > max(entailment, _SILENCE)
    no_refutation = None if speaks_against else _SILENT
    if not _names_subject(claim, group):
        no_support = _OTHER_SUBJECT
        # A town has one mayor, but a man may have two daughters.
        if max(reading.signals.get(Signal.EXCLUSION, 0), reading.signals.get(Signal.DENIAL, 0)) <= 0:
            no_refutation = _OTHER_SUBJECT
    when = timing(claim, as_of, group[0].text, group[0].document.date)
    if when is not Timing.FITS:
        no_refutation = _OUT_OF_TIME[when]
        if when is Timing.BEFORE_THE_EVENT or (when is Timing.LATER and find_quantities(claim)):
            no_support = no_refutation
    if mentions(claim).has_unnamed_subject:
        no_refutation = "The claim does not say who or what it is about."
    if figures.other_period:
        no_refutation = "The source speaks of another period."
    if figures.missing and (reading.conflict or figures.other_period or not _has_figures(premise(group))):
        no_support = f"The source does not bear out “{figures.missing[0]}”."
    if not no_support and not reading.debunks and (detail := _unstated(claim, group, figures, entailment)):
        no_support = f"The source does not mention “{detail}”."
    return no_support, no_refutation


def _unstated(claim: str, group: Sequence[Passage], figures: FigureCheck, entailment: float) -> str | None:
    """A name, figure or qualifier that the model may have filled in from memory."""
    if name := lacking_in_all(claim, group):
        return name
    words, names = _surroundings(group)
    absent = [name for name in names_in(tag(claim)) if not is_named(terms_of(name), words, names)]
    if entailment < _PLAIN and (unstated := [*absent, *figures.missing]):
        return unstated[0]
    if entailment < _CERTAIN and (qualifier := added_qualifier(claim, premise(group), words)):
        return qualifier
    # Another name in the source may be the same thing: "UK" for "Britain".
    has_alias = any(not name & terms_of(claim) for passage in group for name in passage.mentions.names)
    return None if has_alias else next(iter(absent), None)


def lacking_in_all(claim: str, group: Sequence[Passage]) -> str | None:
    """Sentences of several sources support a complex claim only if they have all its names."""
    is_strict = has_several_sources(group) and is_complex(claim)
    return next(iter(absent_names(claim, terms_of(premise(group)))), None) if is_strict else None


def _hangs_together(claim: str, group: Sequence[Passage]) -> bool:
    """Whether each of several sources has a name that the claim or another of them has."""
    sources = {passage.key for passage in group}

    def is_linked(key: str) -> bool:
        words = terms_of(premise([passage for passage in group if passage.key == key]))
        elsewhere = [name for passage in group if passage.key != key for name in passage.mentions.names]
        return any(name <= words for name in (*mentions(claim).names, *elsewhere))

    return len(sources) == 1 or all(map(is_linked, sources))


def _has_figures(text: str) -> bool:
    return bool(find_quantities(text) or find_periods(text))


def _surroundings(group: Sequence[Passage]) -> tuple[Terms, list[Terms]]:
    """The words and names that a reader of these sentences has in mind."""
    texts = {passage.context for passage in group}
    for passage in group:
        positions = {
            *range(_OPENING_SENTENCES),
            *range(passage.position - _SENTENCES_BEFORE, passage.position + 1),
        }
        texts.update(passage.at(position).text for position in positions if 0 <= position <= passage.position)
        texts.add((passage.document.url or "").replace("_", " "))
    seen = [mentions(text) for text in sorted(texts) if text]
    return frozenset().union(*(one.terms for one in seen)), [name for one in seen for name in one.names]
