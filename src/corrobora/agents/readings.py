"""What the judge found in one group of sentences."""

from dataclasses import dataclass, field

from corrobora.agents.passages import Passage
from corrobora.logic.figures import Conflict
from corrobora.logic.predicates import Signal
from corrobora.results import Stance


@dataclass(frozen=True)
class Reading:
    passages: tuple[Passage, ...]
    """The sentences that the finding rests on, the most telling first."""
    signals: dict[Signal, float] = field(default_factory=dict)
    no_support: str | None = None
    """Why this cannot support the claim, whatever the rules say."""
    no_refutation: str | None = None
    debunks: bool = False
    """The source states the claim in order to deny it: what would support it refutes it."""
    conflict: Conflict | None = None
    working: tuple[str, ...] = ()

    @property
    def may_support(self) -> bool:
        """Before the rules have their say."""
        return not self.no_support and self.signals.get(Signal.ENTAILMENT, 0) > 0

    def barrier(self, stance: Stance) -> str | None:
        return self.no_support if stance is Stance.SUPPORTS else self.no_refutation
