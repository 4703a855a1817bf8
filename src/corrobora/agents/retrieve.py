"""Find the sentences that bear on a claim: by words, by vectors where there are any, then by the reranker."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial

from corrobora.agents.paraphrases import WordVectors, by_likeness
from corrobora.agents.passages import Passage, Rarity, Retrieved
from corrobora.agents.screening import Barred, Screen
from corrobora.logic.mentions import mentions, terms_of
from corrobora.models import Models
from corrobora.tools.index import Archive, Corpus, Hit

_CANDIDATES = 40
_FROM_ALL_SOURCES = 8
_FROM_EACH_SOURCE = 3
_FROM_OTHER_SOURCES = 3
"""Further places, for sources that the first eight leave out: they may disagree."""
_FROM_LEAD_SOURCE = 8
_CLOSE_LOOK = 14
_WINDOW = 40
_SAME_WORDING = 0.85
_WORTH_A_CLOSE_LOOK = -3.0
_RANK_OFFSET = 20
_WORDS_OF_A_REPRINT = 12
_SCREENINGS = 25
UNRELATED = -7.0
"""A reranker logit below which nothing in the source is worth a second look."""


@dataclass(frozen=True)
class _Identity:
    """The same for a sentence and its reprints, so that those do not crowd out other sources."""

    passage: Passage
    text: str
    after: str
    """A sentence that a fact-check reprints in order to deny it has another one after it."""
    is_trusted: bool

    def __hash__(self) -> int:
        return hash((self.text, self.after, self.is_trusted))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Identity) or hash(self) != hash(other):
            return False
        one, two = self.passage, other.passage
        # Parsed only here, for the few sentences that recur.
        return (one.titled, one.document.date) == (two.titled, two.document.date) or (
            len(self.text.split()) >= _WORDS_OF_A_REPRINT and not one.mentions.leans_back
        )


@dataclass
class Retriever:
    """Searches for one claim, and keeps what it found."""

    claim: str
    models: Models
    screen: Screen
    barred: dict[str, tuple[Barred, Passage]] = field(default_factory=dict)
    """For each source that was left out, why, and its closest sentence."""
    _found: dict[_Identity, Passage] = field(default_factory=dict)

    async def search(self, query: str, corpora: Sequence[Corpus]) -> Retrieved:
        """All that this and the earlier searches found."""
        for corpus in corpora:
            await self._rank(await self._candidates(query, corpus))
        rarity = _rarity_in(corpora)
        if (best := self._best_first()) and best[0].relevance > UNRELATED:
            vectors = await self.models.words.unbatched()
            await self._rank(await asyncio.to_thread(self._around, best[0], query, corpora, vectors, rarity))
        return Retrieved(self._best_first(), rarity)

    async def glance(self, query: str, corpora: Sequence[Corpus]) -> Retrieved:
        """What the indexes alone find, for a caller that has its own way to choose among it."""
        found = [passage for corpus in corpora for passage in await self._candidates(query, corpus)]
        return Retrieved(found, _rarity_in(corpora))

    async def _candidates(self, query: str, corpus: Corpus) -> list[Passage]:
        searches: list[Callable[..., list[Hit]]] = [partial(corpus.search, query)]
        if isinstance(corpus, Archive) and (model := corpus.vector_model):
            searches.append(partial(corpus.nearest, (await self.models.embedder_named(model)([query]))[0]))
        rankings = [await asyncio.to_thread(self._screened, search) for search in searches]
        scores: Counter[Passage] = Counter()
        for ranking in rankings:
            for rank, passage in enumerate(ranking):
                scores[passage] += 1 / (_RANK_OFFSET + rank)  # type: ignore[assignment]
        new = self._new(passage for passage, _ in scores.most_common())
        chosen: list[Passage] = []
        for passage in new[:_FROM_ALL_SOURCES]:
            if sum(passage.key == other.key for other in chosen) < _FROM_EACH_SOURCE:
                chosen.append(passage)
        most = len(chosen) + _FROM_OTHER_SOURCES
        for passage in new[_FROM_ALL_SOURCES:]:
            has_room = len(chosen) < most
            is_wanted = (has_room and self._rivals(passage, new[0])) or self.screen.trusts(passage.document)
            if is_wanted and all(passage.key != other.key for other in chosen):
                chosen.append(passage)
        return chosen

    def _rivals(self, passage: Passage, best: Passage) -> bool:
        """Whether it has nearly as many of the claim's words as the best hit."""
        wanted = terms_of(self.claim)
        return len(wanted & terms_of(passage.titled)) >= 0.7 * len(wanted & terms_of(best.titled))

    def _screened(self, search: Callable[..., list[Hit]]) -> list[Passage]:
        """Searches again without the barred sources, which must not use up the places."""
        for _ in range(_SCREENINGS):
            before = len(self.barred)
            passages = []
            for passage in map(_passage, search(_CANDIDATES, exclude=list(self.barred))):
                if reason := self.screen.bars(passage.source):
                    self.barred.setdefault(passage.key, (reason, passage))
                else:
                    passages.append(passage)
            if len(self.barred) == before:
                break
        return passages

    def _around(
        self, lead: Passage, query: str, corpora: Sequence[Corpus], vectors: WordVectors, rarity: Rarity
    ) -> list[Passage]:
        """More of the best source. The sentence that settles a paraphrase may share no word with it."""
        detail = lead.without_title(query) or query
        sharing = [hit for corpus in corpora for hit in corpus.search(detail, _CANDIDATES, within=lead.key)]
        near = list(dict.fromkeys([*map(_passage, sharing), *lead.neighbours(_WINDOW)]))
        wanted = terms_of(self.claim)
        is_plain = len(wanted & terms_of(lead.titled)) >= _SAME_WORDING * len(wanted)
        most = _FROM_LEAD_SOURCE if is_plain or lead.relevance < _WORTH_A_CLOSE_LOOK else _CLOSE_LOOK
        return self._new([*lead.following(1), *by_likeness(detail, near, vectors, rarity)[:most]])

    def _new(self, passages: Iterable[Passage]) -> list[Passage]:
        new: dict[_Identity, Passage] = {}
        for passage in passages:
            if (identity := self._identity(passage)) not in self._found:
                new.setdefault(identity, passage)
        return list(new.values())

    def _identity(self, passage: Passage) -> _Identity:
        segments, position = passage.source.segments, passage.position
        after = segments[position + 1].plain if position + 1 < len(segments) else ""
        return _Identity(passage, passage.text, after, self.screen.trusts(passage.document))

    async def _rank(self, passages: Sequence[Passage]) -> None:
        pairs = [(self.claim, _self_contained(passage, self.claim)) for passage in passages]
        scores = await self.models.reranker(pairs)
        for passage, score in zip(passages, scores, strict=True):
            self._found[self._identity(passage)] = replace(passage, relevance=float(score))

    def _best_first(self) -> list[Passage]:
        return sorted(self._found.values(), key=lambda passage: -passage.relevance)


def _rarity_in(corpora: Sequence[Corpus]) -> Rarity:
    return cache(lambda term: max(corpus.rarity(term) for corpus in corpora))


def _self_contained(passage: Passage, claim: str) -> str:
    if not passage.context:
        return f"{earlier.text} {passage.text}" if (earlier := passage.antecedent) else passage.text
    # A headline, unlike an encyclopedia's title, seldom says who "she" is.
    unnamed = [name for name in mentions(claim).subject_names[:1] if not name & terms_of(passage.titled)]
    if unnamed and (earlier := passage.antecedent) and unnamed[0] & terms_of(earlier.text):
        return f"{earlier.titled} {passage.text}"
    return passage.titled


def _passage(hit: Hit) -> Passage:
    return Passage(hit.source.key, hit.position, hit.source)
