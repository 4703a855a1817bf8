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


class RuleSet(_Stored):
    format: Literal[1] = 1
    nli_model: str
    fitted_on: dict[str, int]
    """The number of claims from each set."""
    rules: list[Rule]
    calibration: dict[Stance, Calibration]
    least_confidence: dict[Stance, float]
    """A firing below this gives no verdict."""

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

    def apply(self, signals: Signals) -> Firing | None:
        firings = [
            Firing(rule.stance, rule.words, self.calibration[rule.stance].probability(signals))
            for rule in self.rules
            if rule.fires(signals)
        ]
        return max(firings, key=lambda firing: firing.confidence, default=None)

    def is_firm(self, firing: Firing) -> bool:
        return firing.confidence >= self.least_confidence[firing.stance]
