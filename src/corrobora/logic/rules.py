"""Fitted rules in disjunctive normal form, with the calibration that turns a firing into a probability."""

import math
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError, field_validator

from corrobora.errors import UsageError
from corrobora.logic.predicates import PREDICATES, Signal, Signals
from corrobora.results import Stance


class _Stored(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Rule(_Stored):
    stance: Literal[Stance.SUPPORTS, Stance.REFUTES]
    when: dict[str, bool]
    """The answer that each predicate must have. One that does not apply counts as "no"."""

    @field_validator("when")
    @classmethod
    def _known(cls, when: dict[str, bool]) -> dict[str, bool]:
        if not when or when.keys() - PREDICATES.keys():
            raise ValueError(f"a rule needs one or more of the predicates {', '.join(PREDICATES)}")
        return when

    def fires(self, signals: Signals) -> bool:
        return all((PREDICATES[name].truth(signals) > 0) == wanted for name, wanted in self.when.items())

    @property
    def words(self) -> str:
        *others, last = (
            PREDICATES[name].holds if wanted else PREDICATES[name].fails for name, wanted in self.when.items()
        )
        return f"{', '.join(others)} and {last}" if others else last


class Calibration(_Stored):
    """Logistic regression on the signals; one that does not apply has a weight for its absence."""

    bias: float
    weights: dict[Signal, float]
    absent: dict[Signal, float]

    def probability(self, signals: Signals) -> float:
        total = self.bias + sum(
            weight * signals[signal] if signal in signals else self.absent.get(signal, 0.0)
            for signal, weight in self.weights.items()
        )
        return (1 + math.tanh(total / 2)) / 2


@dataclass(frozen=True)
class Firing:
    stance: Stance
    rule: str
    confidence: float
    calibrated: bool = True


def _cautious(stance: Literal[Stance.SUPPORTS, Stance.REFUTES], yes: str, no: str) -> Rule:
    about_the_claim = "other_subject other_property"
    when = dict.fromkeys(yes.split(), True) | dict.fromkeys(f"{no} {about_the_claim}".split(), False)
    return Rule(stance=stance, when=when)


# For an LLM that no rules were fitted to. It only tips what the local models already lean towards,
# and NLI's bare "contradiction" is not enough, since that is also its word for mere difference.
_UNFITTED_LLM_RULES = (
    _cautious(Stance.SUPPORTS, "llm_supports leans_for related", "contradicts name_missing figure_missing"),
    _cautious(Stance.REFUTES, "llm_refutes other_figure relevant", "implies"),
    _cautious(Stance.REFUTES, "llm_refutes flatly_contradicts denies one_sentence relevant", "outranked"),
)
_UNFITTED_CONFIDENCE = 0.7


class RuleSet(_Stored):
    format: Literal[1] = 1
    nli_model: str
    fitted_on: dict[str, int]
    """The number of claims from each set."""
    rules: list[Rule]
    calibration: dict[Stance, Calibration]
    least_confidence: dict[Stance, float]
    """A firing below this gives no verdict."""
    llm: str | None = None
    """The LLM whose judgements the rules were fitted to."""

    @classmethod
    def load(cls, path: Path | None = None) -> "RuleSet":
        """The rules in `path`, or else the shipped ones."""
        try:
            return cls.model_validate_json((path or files("corrobora") / "weights/rules.json").read_bytes())
        except OSError as error:
            raise UsageError(f"Cannot read the rules in {path}: {error.strerror}.") from error
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"])) or "the file"
            raise UsageError(
                f"{path} holds no rules that this version reads ({place}: {first['msg']})."
            ) from None

    def for_llm(self, name: str | None) -> "RuleSet":
        """What was fitted to one LLM says nothing of another."""
        return self if name == self.llm else self.model_copy(update={"llm": None})

    def apply(self, signals: Signals) -> Firing | None:
        if Signal.LLM in signals and self.llm is None:
            # The fitted rules have no say here: they never met passages that an LLM picked.
            rule = next((rule for rule in _UNFITTED_LLM_RULES if rule.fires(signals)), None)
            return Firing(rule.stance, rule.words, _UNFITTED_CONFIDENCE, calibrated=False) if rule else None
        firings = [
            Firing(rule.stance, rule.words, self.calibration[rule.stance].probability(signals))
            for rule in self.rules
            if rule.fires(signals)
        ]
        return max(firings, key=lambda firing: firing.confidence, default=None)

    def is_firm(self, firing: Firing) -> bool:
        return not firing.calibrated or firing.confidence >= self.least_confidence[firing.stance]
